import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { CircleAlert, SearchX } from 'lucide-react'
import { useEffect } from 'react'
import { Link, Navigate, useLocation, useParams, useRouteError } from 'react-router'
import { hasCode } from '@/api/client'
import { forgetUnused, sessionQuery } from '@/api/hooks'
import { Empty } from '@/shared/Empty'
import { messageOf } from '@/shared/Failure'
import { useTitle } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'

export function ErrorPage() {
  const error = useRouteError()
  const { pathname, search } = useLocation()
  const session = useQuery(sessionQuery)
  useEffect(forgetUnused)
  const missing = hasCode(error, 'NOT_FOUND')
  const refused = hasCode(error, 'FORBIDDEN') || hasCode(error, 'UNAUTHENTICATED')

  if ((missing || refused) && session.data?.viewer.anonymous) {
    return <Navigate replace to={paths.signIn(pathname + search)} />
  }
  if (missing) return <NoSuchPage message={messageOf(error)} />
  return (
    <Empty
      page
      icon={CircleAlert}
      title={refused ? 'Your role does not allow this' : 'This page could not be shown'}
      action={
        refused ? (
          <StartPageButton />
        ) : (
          <Button variant="default" onClick={() => location.reload()}>
            Try again
          </Button>
        )
      }
    >
      {messageOf(error)}
    </Empty>
  )
}

export function NoSuchPage({ message = 'There is no page at this address.' }) {
  const { namespace, repository } = useParams()
  useTitle('Not found')
  const actions = (
    <div className="row">
      <StartPageButton />
      {namespace && repository && (
        <Button variant="default" component={Link} to={paths.namespace(namespace, 'trash')}>
          Look in the trash
        </Button>
      )}
    </div>
  )
  return (
    <Empty page icon={SearchX} title="Not found" action={actions}>
      {message}
    </Empty>
  )
}

function StartPageButton() {
  return (
    <Button variant="default" component={Link} to="/">
      Go to the start page
    </Button>
  )
}
