import { Group, NativeSelect, Stack, TextInput } from '@mantine/core'
import { useParams, useSearchParams } from 'react-router'
import { request } from '@/api/client'
import { ReclaimPlanDocument, StoredBytesDocument, StoredBytesInDocument } from '@/api/generated'
import { everyRow, queryClient } from '@/api/hooks'
import { type Fields, Form } from '@/shared/Form'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { byteUnits } from '@/shared/text'
import { Plan } from './Plan'

const share = '% of what is stored'

async function storedBytes(slug: string | undefined) {
  const namespaces = slug
    ? [(await request(StoredBytesInDocument, { slug })).namespace]
    : await queryClient.fetchQuery(everyRow(StoredBytesDocument, {}, (result) => result.namespaces))
  return namespaces.reduce((sum, each) => sum + (each?.statistics?.deduplicatedSizeBytes ?? 0), 0)
}

export default function ReclaimPage() {
  const { namespace } = useParams()
  const [params, setParams] = useSearchParams()
  const id = params.get('plan')

  async function plan(field: Fields) {
    const [amount, unit] = [Number(field('targetBytes')), field('unit')]
    if (amount <= 0 || (unit === share && amount > 100)) throw new Error('Give an amount above 0, and at most 100%.')
    const wanted =
      unit === share ? (amount * (await storedBytes(namespace))) / 100 : amount * 1024 ** byteUnits.indexOf(unit)
    const { next } = await request(ReclaimPlanDocument, { namespace, targetBytes: Math.max(1, Math.ceil(wanted)) })
    setParams({ plan: next.id })
  }

  return (
    <>
      <PageHeader
        crumbs={namespace ? [{ label: namespace, to: paths.namespace(namespace) }] : undefined}
        title="Free space"
        description={`A plan takes the least needed content of ${namespace ?? 'all namespaces'} first, and never a hosted release. Nothing changes until you apply it.`}
      />
      <Stack gap="lg">
        <Form submit="Make a plan" onSubmit={plan}>
          <Group gap="xs" align="end" wrap="nowrap" maw={360}>
            <TextInput
              name="targetBytes"
              label="Amount to free"
              type="number"
              min={0}
              step="any"
              defaultValue={30}
              required
              flex={1}
            />
            <NativeSelect name="unit" aria-label="Unit of the amount" data={[share, ...byteUnits]} />
          </Group>
        </Form>
        {id && <Plan id={id} namespace={namespace} />}
      </Stack>
    </>
  )
}
