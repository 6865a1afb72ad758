import { TagBadges } from '@/shared/badges'

/** How many of a deleted version's tags the API gives. */
const most = 100

/** The tags that go with a version, none of which may hide behind "and more". */
export function TagsTaken({ names }: { names: string[] }) {
  return (
    <>
      <TagBadges names={names} />
      {names.length === most && <span className="dim small">Only the first {most} tags are listed.</span>}
    </>
  )
}
