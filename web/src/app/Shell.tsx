import { ActionIcon, Alert, Drawer } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { useIsFetching } from '@tanstack/react-query'
import { Menu, Search, Snowflake } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'
import { Outlet, ScrollRestoration, useLocation, useNavigation, useParams, useSearchParams } from 'react-router'
import { QuotaNotice } from '@/features/overview/QuotaNotice'
import { SearchDialog } from '@/features/search/SearchDialog'
import { Loading } from '@/shared/Loading'
import { useCurrentNamespace } from '@/shared/scope'
import { Brand, Sidebar } from './Sidebar'
import { StorageNotice } from './StorageNotice'

const OperationDialog = lazy(() => import('@/features/operations/OperationDialog'))

export function Root() {
  return (
    <Suspense>
      <Outlet />
      <ScrollRestoration getKey={(location) => location.pathname} />
    </Suspense>
  )
}

export function Shell() {
  const location = useLocation()
  // No page's state outlives the namespace, repository or anything else that its path names.
  const subject = JSON.stringify(useParams())
  const operation = useSearchParams()[0].get('operation')
  const [searching, setSearching] = useState(false)
  // Holding the location that it was opened at closes the menu on any navigation.
  const [menuAt, setMenuAt] = useState<string>()
  const search = () => {
    setMenuAt(undefined)
    setSearching(true)
  }
  useHotkeys([['mod+K', search]], [])
  // On many keyboards the slash needs Shift.
  useHotkeys(['/', 'shift+/'].map((keys) => [keys, search]))

  return (
    <div className="shell">
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <Waiting />
      <header className="topbar">
        <ActionIcon size="lg" aria-label="Open the menu" onClick={() => setMenuAt(location.key)}>
          <Menu size={18} />
        </ActionIcon>
        <Brand />
        <ActionIcon size="lg" ml="auto" aria-label="Search packages" onClick={search}>
          <Search size={18} />
        </ActionIcon>
      </header>
      <aside className="rail">
        <Brand />
        <Sidebar onSearch={search} />
      </aside>
      <Drawer
        opened={menuAt === location.key}
        onClose={() => setMenuAt(undefined)}
        title="Purser"
        size={290}
        classNames={{ body: 'drawer' }}
      >
        <Sidebar onSearch={search} />
      </Drawer>
      <main id="content" tabIndex={-1}>
        <StorageNotice />
        <StateNotice />
        <QuotaNotice />
        <Suspense fallback={<Loading />}>
          <Outlet key={subject} />
        </Suspense>
      </main>
      {searching && <SearchDialog onClose={() => setSearching(false)} />}
      <Suspense>{operation && <OperationDialog id={operation} />}</Suspense>
    </div>
  )
}

/** The last page stays until the next has its data, so something has to show that the click counted. */
function Waiting() {
  const fetching = useIsFetching({ predicate: ({ state }) => state.data === undefined })
  const { state } = useNavigation()
  return (fetching > 0 || state !== 'idle') && <div className="waiting" />
}

function StateNotice() {
  const namespace = useCurrentNamespace()
  if (!useParams().namespace || !namespace || namespace.state === 'ACTIVE') return null
  return (
    <Alert color="yellow" icon={<Snowflake size={16} />} mb="lg">
      {namespace.slug} is {namespace.state.toLowerCase()}: nothing in it can be published, deleted or restored
      {namespace.state === 'BLOCKED' && ', and package clients are refused'}. An administrator of the server can change
      that in its settings.
    </Alert>
  )
}
