import { Button } from '@mantine/core'
import { ShieldX } from 'lucide-react'
import { Link } from 'react-router'
import { type RefusalKind, RefusalsDocument, type RefusalsQuery } from '@/api/generated'
import { Empty, NoMatch } from '@/shared/Empty'
import { messageOf } from '@/shared/Failure'
import { ChoiceFilter, TextFilter } from '@/shared/filters'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { moment } from '@/shared/text'

type Refusal = RefusalsQuery['refusals']['nodes'][number]

const kinds: { value: RefusalKind; label: string }[] = [
  { value: 'KNOWN_CALLER', label: 'Known callers' },
  { value: 'BAD_CREDENTIALS', label: 'Failed sign-ins' },
  { value: 'ANONYMOUS', label: 'No credentials' },
  { value: 'MISS', label: 'Not found' },
]

/** Healthy builds cause the other kinds all the time, so those show only when they are asked for. */
const notable: RefusalKind[] = ['KNOWN_CALLER', 'BAD_CREDENTIALS']

export default function RefusalsPage() {
  const settings = useSettings()
  const text = settings.get('text') || undefined
  const kind = settings.oneOf(
    'kind',
    kinds.map(({ value }) => value),
  )
  const usual = text ? undefined : notable
  return (
    <>
      <PageHeader
        title="Refusals"
        description="Requests that any node has lately refused, with the reasons that their clients were not told."
        actions={
          <Button component={Link} to="/refusals/check" variant="default">
            Check access
          </Button>
        }
      />
      <div className="toolbar">
        <TextFilter name="text" label="Request ID, user, token or path" />
        <ChoiceFilter name="kind" any={text ? 'All kinds' : 'Known callers and failed sign-ins'} choices={kinds} />
      </div>
      <PagedTable
        label="Refusals"
        document={RefusalsDocument}
        variables={{ filter: { text, kinds: kind ? [kind] : usual } }}
        connection={(result) => result.refusals}
        rowKey={(row) => row.id}
        changing={(rows) => rows.length === 0}
        empty={
          text || kind ? (
            <NoMatch />
          ) : (
            <Empty icon={ShieldX} title="No refusals">
              A search also covers requests without credentials, and files that were not found.
            </Empty>
          )
        }
        columns={[
          { title: 'Request and reason', cell: (row) => <Summary refusal={row} /> },
          {
            title: 'Who and when',
            end: true,
            cell: (row) => (
              <>
                <Sender refusal={row} />
                <time className="dim small" style={{ whiteSpace: 'nowrap' }} dateTime={row.occurredAt}>
                  {moment(row.occurredAt)}
                </time>
              </>
            ),
          },
        ]}
      />
    </>
  )
}

function Summary({ refusal }: { refusal: Refusal }) {
  return (
    <div className="break" style={{ whiteSpace: 'normal' }}>
      <div className="name break">{`${refusal.status} ${refusal.method} ${refusal.path}`}</div>
      <div>{messageOf(refusal.reason)}</div>
      {refusal.message !== refusal.reason && <div className="dim small">The client was told: {refusal.message}</div>}
      <div className="dim small">
        Request {refusal.requestId} from {refusal.address}
      </div>
    </div>
  )
}

function Sender({ refusal: { kind, user, token, tokenId } }: { refusal: Refusal }) {
  if (kind === 'BAD_CREDENTIALS') return <div className="break">{user ? `Claimed to be ${user}` : 'Unknown'}</div>
  if (!user) return <div>Anonymous</div>
  // A CI job is no user, so there is nobody to check.
  if (user.startsWith('ci:')) return <div className="break">{user}</div>
  return (
    <div className="break">
      <Link to={`/refusals/check?${new URLSearchParams(tokenId ? { user, token: tokenId } : { user })}`}>{user}</Link>
      {token && <div className="dim small">Token {token}</div>}
    </div>
  )
}
