import { Button, Group, Menu, NativeSelect, TextInput } from '@mantine/core'
import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CleanupPolicyInput, CleanupRuleInput, PolicyFragment } from '@/api/generated'
import { Section } from '@/shared/Section'
import { SettingsForm } from '@/shared/SettingsForm'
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
  save: (policy: CleanupPolicyInput, ifRevision: number) => Promise<unknown>
  /** Is given no rules while a field is still empty. */
  preview: (rules: CleanupRuleInput[] | undefined) => ReactNode
}

const noPolicy: Pick<PolicyFragment, 'revision' | 'rules' | 'interval' | 'maxSharePercent'> = {
  revision: 0,
  rules: [],
  interval: '1d',
  maxSharePercent: 50,
}

function draftsOf({ rules }: typeof noPolicy) {
  return rules.map((rule, key) => ({ key, draft: toDraft(rule) }))
}

/** The form, and beside it what its rules would delete, whether or not they are saved. */
export function PolicyEditor({ saved, target, description, actions, writable, save, preview }: Props) {
  const current = saved ?? noPolicy
  const [rules, setRules] = useState(() => draftsOf(current))
  const add = (draft: Draft) => setRules([...rules, { key: (rules.at(-1)?.key ?? -1) + 1, draft }])
  const change = (key: number, draft: Draft | undefined) =>
    setRules(rules.flatMap((rule) => (rule.key !== key ? [rule] : draft ? [{ key, draft }] : [])))
  const input = rules.map(({ draft }) => toRule(draft))
  const complete = rules.every(({ draft }) => Object.values(draft).every((value) => value.trim() !== ''))

  return (
    <div className="policy">
      <Section title="Policy" description={description} actions={actions}>
        <SettingsForm
          submit="Save the policy"
          disabled={!writable}
          current={current}
          onLoad={(loaded) => setRules(draftsOf(loaded))}
          read={(field) => ({
            rules: input,
            interval: field('interval') || null,
            maxSharePercent: Number(field('maxSharePercent')),
          })}
          save={({ ifRevision }, policy) => save(policy, ifRevision)}
        >
          {({ interval, maxSharePercent }) => (
            <>
              {rules.map(({ key, draft }, index) => (
                <RuleCard
                  key={key}
                  number={index + 1}
                  draft={draft}
                  target={target}
                  onChange={(to) => change(key, to)}
                />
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
                  defaultValue={interval ?? ''}
                  data={[...new Set(['1h', '1d', '7d', interval ?? '', ''])].map((value) => ({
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
                  defaultValue={maxSharePercent}
                />
              </Group>
            </>
          )}
        </SettingsForm>
      </Section>
      {preview(complete ? input : undefined)}
    </div>
  )
}
