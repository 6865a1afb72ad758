import { ScrollText } from 'lucide-react'
import { AuditActionsDocument, AuditEventsDocument, type AuditEventsQuery } from '@/api/generated'
import { useData } from '@/api/hooks'
import { Empty, NoMatch } from '@/shared/Empty'
import { ChoiceFilter, DayFilter, TextFilter } from '@/shared/filters'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { moment, short } from '@/shared/text'
import { ScopePage, useScope } from './scope'

type Event = AuditEventsQuery['auditEvents']['nodes'][number]

const broadChoices = [
  { value: '*.delete', label: 'Any delete' },
  { value: '*.restore', label: 'Any restore' },
  { value: '*.purge', label: 'Any purge' },
  { value: '*.update', label: 'Any update' },
]

/** The start of a day in the reader's time zone, or of one that follows it. */
function midnight(day: string, later = 0) {
  const time = new Date(`${day}T00:00`)
  time.setDate(time.getDate() + later)
  return /^\d{4}-/.test(day) ? (time.toJSON() ?? undefined) : undefined
}

export default function AuditPage() {
  const { scope, title } = useScope()
  const settings = useSettings()
  const choices = [
    ...broadChoices,
    ...useData(AuditActionsDocument, {}).auditActions.map((value) => ({ value, label: value })),
  ]
  const action = settings.oneOf(
    'action',
    choices.map(({ value }) => value),
  )
  const filter = {
    actions: action ? [action] : undefined,
    text: settings.get('text') || undefined,
    since: midnight(settings.get('from')),
    until: midnight(settings.get('to'), 1),
  }
  return (
    <ScopePage title="Audit log" description={`Who changed what in ${title}, when and from where.`}>
      <div className="toolbar">
        <TextFilter name="text" label="Person, address or name" />
        <ChoiceFilter name="action" any="All actions" choices={choices} />
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
      </div>
      <PagedTable
        label="Audit events"
        document={AuditEventsDocument}
        variables={{ scope, filter }}
        connection={(result) => result.auditEvents}
        rowKey={(row) => row.id}
        empty={
          Object.values(filter).some(Boolean) ? (
            <NoMatch />
          ) : (
            <Empty icon={ScrollText} title="No events">
              Publishes, deletes and changes of settings appear here.
            </Empty>
          )
        }
        columns={[
          { title: 'Event', cell: (row) => <Summary event={row} /> },
          { title: 'Where', minor: true, cell: (row) => row.scope ?? 'Server' },
          { title: 'From', minor: true, cell: (row) => row.address },
          {
            title: 'Who and when',
            end: true,
            cell: (row) => (
              <>
                <div className="break">{row.actor}</div>
                <time className="dim small" style={{ whiteSpace: 'nowrap' }} dateTime={row.occurredAt}>
                  {moment(row.occurredAt)}
                </time>
              </>
            ),
          },
        ]}
      />
    </ScopePage>
  )
}

function Summary({ event }: { event: Event }) {
  const name = /^(operation|webhook)\./.test(event.action) ? `#${event.name}` : short(event.name)
  const gone = /\.(delete|purge)$/.test(event.action)
  return (
    <>
      <div className="break" title={event.name}>
        <span className="name">{event.action}</span>{' '}
        {event.package && event.package !== name ? `${event.package} · ${name}` : name}
      </div>
      {event.changes.map(({ field, from, to }) => (
        <div key={field} className="dim small break">
          {field}: {(gone && !to ? [from ?? ''] : [from ?? '', to ?? 'not set']).filter(Boolean).map(short).join(' → ')}
        </div>
      ))}
    </>
  )
}
