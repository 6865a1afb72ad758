import { Button, Menu, UnstyledButton, useMantineColorScheme } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { Check, ChevronsUpDown, CircleUser, LogOut, Monitor, Moon, Sun } from 'lucide-react'
import { Link, useLocation } from 'react-router'
import { request } from '@/api/client'
import { SignOutDocument } from '@/api/generated'
import { startOver } from '@/api/viewer'
import { Failure } from '@/shared/Failure'
import { paths } from '@/shared/paths'
import { useSession } from '@/shared/scope'

const schemes = [
  { value: 'auto', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const

export function AccountMenu() {
  const { viewer } = useSession()
  const { pathname, search } = useLocation()
  const { colorScheme, setColorScheme } = useMantineColorScheme()
  const signOut = useMutation({
    mutationFn: () => request(SignOutDocument, {}).then(() => startOver(paths.signIn())),
  })
  return (
    <div className="account">
      <Failure error={signOut.error} />
      {viewer.anonymous && (
        <Button component={Link} to={paths.signIn(pathname + search)} fullWidth mb="xs">
          Sign in
        </Button>
      )}
      <Menu width="target" position="top-start">
        <Menu.Target>
          <UnstyledButton className="nav-item" aria-label={`${viewer.name ?? 'Guest'}: account and theme`}>
            <CircleUser size={16} />
            <span className="grow">{viewer.name ?? 'Guest'}</span>
            <ChevronsUpDown size={14} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          {schemes.map(({ value, label, icon: Icon }) => (
            <Menu.Item
              key={value}
              leftSection={<Icon size={15} />}
              rightSection={value === colorScheme && <Check size={14} />}
              onClick={() => setColorScheme(value)}
            >
              {label} theme
            </Menu.Item>
          ))}
          {!viewer.anonymous && (
            <>
              <Menu.Divider />
              <Menu.Item component={Link} to="/account" leftSection={<CircleUser size={15} />}>
                Your account
              </Menu.Item>
              <Menu.Item leftSection={<LogOut size={15} />} onClick={() => signOut.mutate()}>
                Sign out
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
    </div>
  )
}
