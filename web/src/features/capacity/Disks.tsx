import type { CapacityQuery, DiskPartsFragment } from '@/api/generated'
import { Figures } from '@/shared/Facts'
import { Section } from '@/shared/Section'
import { bytes, percent } from '@/shared/text'
import { outlook, trend } from './wording'

const names = { BLOBS: 'blobs', DATABASE: 'the database', SCRATCH: 'temporary files' }
const list = new Intl.ListFormat('en')

export function Disks({ storage }: { storage: NonNullable<CapacityQuery['storage']> }) {
  const { disks, databaseGrowthBytesPerDay } = storage.capacity
  const held = disks.flatMap((disk) => disk.holds)
  const unseen = [
    !held.includes('BLOBS') && `The blobs are in ${storage.location}, and Purser cannot see how much room that has.`,
    !held.includes('DATABASE') &&
      'The database is external: Purser cannot see its disk, and no forecast here counts its growth.',
  ].filter(Boolean)
  return (
    <>
      {disks.map((disk) => (
        <Disk key={disk.path} disk={disk} databaseHasTrend={databaseGrowthBytesPerDay != null} />
      ))}
      {unseen.length > 0 && <p className="dim small break">{unseen.join(' ')}</p>}
    </>
  )
}

function Disk({ disk, databaseHasTrend }: { disk: DiskPartsFragment; databaseHasTrend: boolean }) {
  const { path, holds, totalBytes, usedBytes, freeBytes, reserveBytes, forecast } = disk
  const growth = forecast?.growthBytesPerDay
  const partial = growth != null && holds.includes('DATABASE') && !databaseHasTrend
  return (
    <Section title="Disk" description={`${path} holds ${list.format(holds.map((use) => names[use]))}.`}>
      <Figures
        figures={[
          {
            label: 'Free',
            value: bytes(freeBytes),
            note: reserveBytes > 0 && `Uploads stop at ${bytes(reserveBytes)}`,
          },
          {
            label: 'Used',
            // As df reckons it.
            value: percent(usedBytes, usedBytes + freeBytes),
            note: `${bytes(usedBytes)} of ${bytes(totalBytes)}, by all programs`,
          },
          forecast != null && {
            label: 'Forecast',
            value: outlook(forecast),
            note: `${trend(growth)}${partial ? ', without the database, which has no trend yet' : ''}`,
          },
        ]}
      />
    </Section>
  )
}
