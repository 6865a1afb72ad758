import { Checkbox, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { AuditActionsDocument, type WebhookSettingsFragment } from '@/api/generated'
import { query } from '@/api/hooks'
import { Failure } from '@/shared/Failure'
import type { Fields } from '@/shared/Form'
import { lines, sentence } from '@/shared/text'
import './webhooks.css'

export function WebhookFields({ current }: { current?: WebhookSettingsFragment }) {
  const [chosen, setChosen] = useState(current?.actions.length ? current.actions : ['version.publish'])
  const [every, setEvery] = useState(!current?.actions.length)
  const known = useQuery(query(AuditActionsDocument, {}))
  // Patterns that were set through the API get a box too, so that saving keeps them.
  const offered = [...new Set([...(known.data?.auditActions ?? []), ...(current?.actions ?? [])])]
  const subjects = [...new Set(offered.map((action) => action.replace(/\..*/, '')))]
  const problem = !every && chosen.length === 0 ? 'Choose at least one action, or send every action.' : ''
  return (
    <>
      <TextInput
        name="url"
        label="URL"
        type="url"
        description="Each event is a signed POST of JSON."
        defaultValue={current?.url}
        required
        autoComplete="off"
        data-autofocus
      />
      <TextInput name="description" label="Description" defaultValue={current?.description} autoComplete="off" />
      <Checkbox name="enabled" label="Active" defaultChecked={current?.enabled ?? true} />
      <input type="hidden" name="actions" value={every ? '' : chosen.join('\n')} />
      <Checkbox
        ref={(box) => box?.setCustomValidity(problem)}
        label="Send every action"
        checked={every}
        onChange={(event) => setEvery(event.currentTarget.checked)}
      />
      {!every && <Failure error={known.error} />}
      {!every && (
        <div className="action-choices card small">
          {subjects.map((subject) => (
            <div key={subject}>
              <strong>{subject === '*' ? 'Any' : sentence(subject)}</strong>
              <div>
                {offered
                  .filter((action) => action.startsWith(`${subject}.`))
                  .map((action) => (
                    <Checkbox
                      key={action}
                      size="xs"
                      label={action.slice(subject.length + 1)}
                      aria-label={action}
                      checked={chosen.includes(action)}
                      onChange={({ currentTarget }) =>
                        setChosen(
                          currentTarget.checked ? [...chosen, action] : chosen.filter((other) => other !== action),
                        )
                      }
                    />
                  ))}
              </div>
            </div>
          ))}
        </div>
      )}
    </>
  )
}

export function readWebhook(field: Fields) {
  return {
    url: field('url'),
    description: field('description').trim(),
    actions: lines(field('actions')),
    enabled: field('enabled') !== '',
  }
}
