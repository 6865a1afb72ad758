import './explorer.css'
import { Button, Textarea } from '@mantine/core'
import { getHotkeyHandler, useSessionStorage } from '@mantine/hooks'
import { useSuspenseQuery } from '@tanstack/react-query'
import { buildClientSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql'
import { Play } from 'lucide-react'
import { endpoint, post, unwrap } from '@/api/client'
import { useAction } from '@/shared/action'
import { Failure } from '@/shared/Failure'
import { PageHeader } from '@/shared/PageHeader'
import { CopyButton } from '@/shared/Snippet'
import { Documentation } from './Documentation'

const example = `{
  viewer { name role }
  namespaces {
    nodes {
      slug
      repositories {
        nodes { path format url }
      }
    }
  }
}
`

async function loadSchema() {
  return buildClientSchema(unwrap(await post<IntrospectionQuery>({ query: getIntrospectionQuery() })))
}

function useDraft(key: string, defaultValue: string) {
  return useSessionStorage({ key: `purser-explorer-${key}`, defaultValue, getInitialValueInEffect: false })
}

export default function ExplorerPage() {
  const { data: schema } = useSuspenseQuery({ queryKey: ['schema'], queryFn: loadSchema, staleTime: 'static' })
  const [query, setQuery] = useDraft('query', example)
  const [variables, setVariables] = useDraft('variables', '')
  const run = useAction(async () =>
    JSON.stringify(await post({ query, variables: variables.trim() ? JSON.parse(variables) : undefined }), null, 2),
  )
  const editor = {
    spellCheck: false,
    autoCapitalize: 'none',
    resize: 'vertical',
    onKeyDown: getHotkeyHandler([['mod+Enter', () => run.start()]]),
  } as const
  return (
    <>
      <PageHeader
        title="API explorer"
        description={`Requests go to ${location.origin}${endpoint} as you, and mutations are real.`}
      />
      <div className="explorer">
        <div className="stack">
          <Textarea
            {...editor}
            label="Query"
            rows={13}
            value={query}
            onChange={(event) => setQuery(event.currentTarget.value)}
          />
          <Textarea
            {...editor}
            label="Variables"
            placeholder="JSON"
            rows={2}
            value={variables}
            onChange={(event) => setVariables(event.currentTarget.value)}
          />
          <div className="row">
            <Button leftSection={<Play size={14} />} loading={run.isPending} onClick={() => run.start()}>
              Run
            </Button>
            <span className="dim small">or Ctrl+Enter</span>
          </div>
          <Failure error={run.error} />
          {run.data && (
            <section className="snippet card" aria-label="Answer">
              <div>
                <pre>{run.data}</pre>
                <CopyButton text={run.data} label="the answer" />
              </div>
            </section>
          )}
        </div>
        <Documentation schema={schema} />
      </div>
    </>
  )
}
