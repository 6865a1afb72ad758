import { TextInput } from '@mantine/core'
import { ApiError, request } from '@/api/client'
import { PasswordChangeDocument } from '@/api/generated'
import { Grants } from '@/features/access/Grants'
import { type Fields, Form } from '@/shared/Form'
import { PageHeader } from '@/shared/PageHeader'
import { roleOn } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { useSession } from '@/shared/scope'
import { NewPassword } from './parts'

async function changePassword(field: Fields) {
  if (field('new') !== field('again')) {
    throw new ApiError({ message: 'The two new passwords differ.', extensions: { field: 'again' } })
  }
  await request(PasswordChangeDocument, { current: field('current'), new: field('new') })
}

export default function AccountPage() {
  const { kind, token, roles, ...viewer } = useSession().viewer
  const name = viewer.name ?? ''
  return (
    <>
      <PageHeader
        title="Your account"
        description={`Signed in as ${name}${token ? `, with the token “${token.name}”` : ''}.`}
      />
      <div className="stack">
        {token ? (
          <Section title="Roles" description="What the token leaves of your own, and of those of your groups.">
            <p className="card padded break">{roles.map(roleOn).join(', ') || 'None'}</p>
          </Section>
        ) : (
          <Grants user={name} readOnly description="Your own, and those of your groups." />
        )}
        {kind === 'LOCAL' && (
          <div className="card padded narrow">
            <Section
              title="Password"
              description="Changing it ends your other sessions. Your API tokens go on working."
            >
              <Form submit="Change password" done="Changed." onSubmit={changePassword}>
                <input name="username" value={name} autoComplete="username" readOnly hidden />
                <TextInput
                  name="current"
                  label="Current password"
                  type="password"
                  autoComplete="current-password"
                  required
                />
                <NewPassword name="new" label="New password" />
                <TextInput
                  name="again"
                  label="New password again"
                  type="password"
                  autoComplete="new-password"
                  required
                />
              </Form>
            </Section>
          </div>
        )}
      </div>
    </>
  )
}
