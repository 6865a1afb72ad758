import { Checkbox, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { AuditActionsDocument, type WebhookSettingsFragment } from '@/api/generated'
import { query } from '@/api/hooks'
import { Failure } from '@/shared/Failure'
import { FormDialog } from '@/shared/Form'
import { sentence } from '@/shared/text'
import './webhooks.css'

type Settings = Pick<WebhookSettingsFragment, 'url' | 'description' | 'actions' | 'enabled'>

type Props = {
  title: string
  submit: string
  current?: Settings
  onSubmit: (settings: Settings) => Promise<unknown>
  onClose: () => void
}

export function WebhookDialog({ current, onSubmit, ...dialog }: Props) {
  const [chosen, setChosen] = useState(current?.actions.length ? current.actions : ['version.publish'])
  const [every, setEvery] = useState(!current?.actions.length)
  const known = useQuery(query(AuditActionsDocument, {}))
  // Patterns that were set through the API get a box too, so that saving keeps them.
  const offered = [...new Set([...(known.data?.auditActions ?? []), ...(current?.actions ?? [])])]
  const subjects = [...new Set(offered.map((action) => action.replace(/\..*/, '')))]
  return (
    <FormDialog
      {...dialog}
      disabled={!every && chosen.length === 0}
      onSubmit={(field) =>
        onSubmit({
          url: field('url'),
          description: field('description').trim(),
          actions: every ? [] : chosen,
          enabled: field('enabled') !== '',
        })
      }
    >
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
      <Checkbox label="Send every action" checked={every} onChange={(event) => setEvery(event.currentTarget.checked)} />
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
    </FormDialog>
  )
}
