import {
  astFromValue,
  type GraphQLArgument,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  isEnumType,
  print,
} from 'graphql'
import { Link } from 'react-router'
import { TextFilter } from '@/shared/filters'
import { useSettings } from '@/shared/params'

type Member = { name: string; description?: string | null; type?: GraphQLType; args?: readonly GraphQLArgument[] }

function membersOf(type: GraphQLNamedType): readonly Member[] {
  if (isEnumType(type)) return type.getValues()
  return 'getFields' in type ? Object.values(type.getFields()) : []
}

export function Documentation({ schema }: { schema: GraphQLSchema }) {
  const settings = useSettings()
  const text = settings.get('find').toLowerCase()
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith('__'))
  const current = types.find(({ name }) => name === (settings.get('type') || 'Query'))
  const members = (text ? types : current ? [current] : [])
    .flatMap((owner) => membersOf(owner).map((member) => ({ owner, member })))
    .filter(({ owner, member }) => `${owner.name}.${member.name}`.toLowerCase().includes(text))
  return (
    <section className="documentation card padded" aria-label="Schema">
      <TextFilter name="find" label="Search the schema" />
      <nav className="row small" aria-label="Root types">
        {[schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()].map(
          (root) => root && <TypeLink key={root.name} type={root} />,
        )}
      </nav>
      {!text && (
        <div>
          <h2>{current?.name}</h2>
          <p className="dim small">{current?.description}</p>
        </div>
      )}
      {text && members.length === 0 && <p className="dim">No type or field has that in its name.</p>}
      {members.map(({ owner, member: { name, description, type, args } }) => (
        <div key={`${owner.name}.${name}`}>
          <code>
            {text && (
              <>
                <TypeLink type={owner} />.
              </>
            )}
            <b>{name}</b>
            {!!args?.length && (
              <>
                (
                {args.map((arg, index) => (
                  <Argument key={arg.name} arg={arg} first={index === 0} />
                ))}
                )
              </>
            )}
            {type && (
              <>
                : <TypeLink type={type} />
              </>
            )}
          </code>
          <p className="dim small">{description}</p>
          {args?.map(
            (arg) =>
              arg.description && (
                <p key={arg.name} className="dim small">
                  <code>{arg.name}</code>: {arg.description}
                </p>
              ),
          )}
        </div>
      ))}
    </section>
  )
}

function Argument({ arg, first }: { arg: GraphQLArgument; first: boolean }) {
  const fallback = astFromValue(arg.defaultValue, arg.type)
  return (
    <>
      {!first && ', '}
      {arg.name}: <TypeLink type={arg.type} />
      {fallback && ` = ${print(fallback)}`}
    </>
  )
}

function TypeLink({ type }: { type: GraphQLType }) {
  return <Link to={`?type=${getNamedType(type).name}`}>{String(type)}</Link>
}
