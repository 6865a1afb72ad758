import { Button, Group, Menu, NativeSelect, TextInput } from '@mantine/core'
import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CleanupPolicyInput, CleanupRuleInput, PolicyFragment } from '@/api/generated'
import { Form } from '@/shared/Form'
import { Section } from '@/shared/Section'
import { duration } from '@/shared/text'
import { type Draft, presets, type Target, toDraft, toRule } from './draft'
import { RuleCard } from './RuleCard'
import './cleanup.css'

type Props = {
  saved: PolicyFragment | null | undefined
  target: Target
  description: ReactNode
  actions?: ReactNode
  /** Whether the namespace takes changes. */
  writable: boolean
  save: (policy: CleanupPolicyInput) => Promise<unknown>
  /** Is given no rules while a field is still empty. */
  preview: (rules: CleanupRuleInput[] | undefined) => ReactNode
}

/** The form, and beside it what its rules would delete, whether or not they are saved. */
export function PolicyEditor({ saved, target, description, actions, writable, save, preview }: Props) {
  const [rules, setRules] = useState(() => (saved?.rules ?? []).map((rule, key) => ({ key, draft: toDraft(rule) })))
  const add = (draft: Draft) => setRules([...rules, { key: (rules.at(-1)?.key ?? -1) + 1, draft }])
  const change = (key: number, draft: Draft | undefined) =>
    setRules(rules.flatMap((rule) => (rule.key !== key ? [rule] : draft ? [{ key, draft }] : [])))
  const input = rules.map(({ draft }) => toRule(draft))
  const complete = rules.every(({ draft }) => Object.values(draft).every((value) => value.trim() !== ''))
  const interval = saved ? (saved.interval ?? '') : '1d'

  return (
    <div className="policy">
      <Section title="Policy" description={description} actions={actions}>
        <Form
          submit="Save the policy"
          done="Saved"
          disabled={!writable}
          onSubmit={(field) =>
            save({
              rules: input,
              interval: field('interval') || null,
              maxSharePercent: Number(field('maxSharePercent')),
            })
          }
        >
          {rules.map(({ key, draft }, index) => (
            <RuleCard key={key} number={index + 1} draft={draft} target={target} onChange={(to) => change(key, to)} />
          ))}
          <div className="row">
            <Menu position="bottom-start">
              <Menu.Target>
                <Button variant="default" leftSection={<Plus size={15} />}>
                  Add a rule
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Label>Delete</Menu.Label>
                {presets
                  .filter(({ offered }) => offered.every((applies) => applies(target)))
                  .map(({ label, draft }) => (
                    <Menu.Item key={label} onClick={() => add(draft)}>
                      {label}
                    </Menu.Item>
                  ))}
                <Menu.Divider />
                <Menu.Item onClick={() => add({ olderThan: '90d' })}>Something else</Menu.Item>
              </Menu.Dropdown>
            </Menu>
            <span className="dim small">A version goes if one rule deletes it and none keeps it.</span>
          </div>
          <Group grow align="start">
            <NativeSelect
              name="interval"
              label="Runs"
              defaultValue={interval}
              data={[...new Set(['1h', '1d', '7d', interval, ''])].map((value) => ({
                value,
                label: value ? `Every ${duration(value).replace(/^1 /, '')}` : 'Only on demand',
              }))}
            />
            <TextInput
              name="maxSharePercent"
              label="Waits for approval above"
              type="number"
              min={0}
              max={100}
              required
              withAsterisk={false}
              rightSection="%"
              defaultValue={saved?.maxSharePercent ?? 50}
            />
          </Group>
        </Form>
      </Section>
      {preview(complete ? input : undefined)}
    </div>
  )
}
