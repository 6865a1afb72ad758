import { Kbd, Menu, UnstyledButton } from '@mantine/core'
import { Check, ChevronsUpDown, type LucideIcon, Search } from 'lucide-react'
import { Link, NavLink } from 'react-router'
import { AccountMenu } from '@/features/session/AccountMenu'
import { paths } from '@/shared/paths'
import { useCurrentNamespace, useSession } from '@/shared/scope'
import { linksOf } from './feature'
import logo from './logo.svg'
import { namespacePages, serverPages } from './pages'

export function Brand() {
  return (
    <Link to="/" className="brand">
      <img src={logo} alt="" width={24} height={24} />
      Purser
    </Link>
  )
}

export function Sidebar({ onSearch }: { onSearch: () => void }) {
  const { viewer, namespaces } = useSession()
  const current = useCurrentNamespace()
  return (
    <>
      <UnstyledButton className="nav-item outlined" onClick={onSearch} aria-keyshortcuts="/ Control+K Meta+K">
        <Search size={16} />
        <span className="grow">Search packages</span>
        <Kbd size="xs" aria-hidden>
          /
        </Kbd>
      </UnstyledButton>
      {current && (
        <nav aria-label="Namespace">
          <p className="nav-heading">Namespace</p>
          <Menu width="target" position="bottom-start">
            <Menu.Target>
              <UnstyledButton className="nav-item strong" aria-label={`${current.slug}: switch namespace`}>
                <span className="initial" data-letter={current.slug[0]} />
                <span className="grow">{current.slug}</span>
                <ChevronsUpDown size={14} />
              </UnstyledButton>
            </Menu.Target>
            <Menu.Dropdown>
              {namespaces.nodes.map(({ slug }) => (
                <Menu.Item
                  key={slug}
                  component={Link}
                  to={paths.namespace(slug)}
                  rightSection={slug === current.slug && <Check size={14} />}
                >
                  {slug}
                </Menu.Item>
              ))}
              <Menu.Divider />
              <Menu.Item component={Link} to="/namespaces">
                {namespaces.pageInfo.hasNextPage ? 'Find another namespace' : 'All namespaces'}
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
          {linksOf(namespacePages, current, viewer, paths.namespace(current.slug)).map((link) => (
            <Item key={link.to} {...link} />
          ))}
        </nav>
      )}
      <nav aria-label="Server">
        <p className="nav-heading">Server</p>
        {linksOf(serverPages, viewer, viewer, '').map((link) => (
          <Item key={link.to} {...link} end={link.to === '/namespaces'} />
        ))}
      </nav>
      <AccountMenu />
    </>
  )
}

function Item({ to, end, label, icon: Icon }: { to: string; end: boolean; label: string; icon: LucideIcon }) {
  return (
    <NavLink to={to} end={end} className="nav-item">
      <Icon size={16} />
      {label}
    </NavLink>
  )
}
