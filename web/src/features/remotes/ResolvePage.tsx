import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { request } from '@/api/client'
import { ResolutionDocument, type ResolutionQuery } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { type Fields, Form } from '@/shared/Form'
import { useFormat } from '@/shared/formats'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { useRepository } from '@/shared/scope'
import { Table } from '@/shared/Table'
import { sentence } from '@/shared/text'

export default function ResolvePage() {
  const { path, format } = useRepository()
  const { packageNoun, examplePackage, manifests } = useFormat(format)
  const settings = useSettings()
  const [steps, setSteps] = useState<ResolutionQuery['resolution']>()
  async function resolve(field: Fields) {
    setSteps(undefined)
    const { resolution } = await request(ResolutionDocument, {
      path,
      name: field('package'),
      version: field('version'),
    })
    setSteps(resolution)
  }
  return (
    <div className="stack narrow">
      <Section
        title="Where does a name come from?"
        description="Asks as a client would, and shows what each member did."
      >
        <div className="card padded">
          <Form submit="Explain" onSubmit={resolve}>
            <TextInput
              name="package"
              label={sentence(packageNoun)}
              placeholder={`Such as ${examplePackage}`}
              required
              autoComplete="off"
              autoCapitalize="none"
              defaultValue={settings.get('package')}
            />
            <TextInput
              name="version"
              label={manifests ? 'Tag or digest' : 'Version'}
              placeholder="Any"
              autoComplete="off"
            />
          </Form>
        </div>
      </Section>
      {steps && (
        <Table
          label="Resolution"
          rows={steps}
          rowKey={(step) => step.member}
          columns={[
            { title: 'Member', cell: (step) => step.member },
            { title: 'Outcome', cell: (step) => <StatusBadge status={step.outcome} /> },
            {
              title: 'Why',
              cell: (step) => (
                <div className="break" style={{ whiteSpace: 'normal' }}>
                  {step.reason}
                  {step.withheld.length > 0 && <div>Withheld: {step.withheld.join(', ')}</div>}
                  {step.url && <div className="dim small">Asked {step.url}</div>}
                </div>
              ),
            },
          ]}
        />
      )}
    </div>
  )
}
