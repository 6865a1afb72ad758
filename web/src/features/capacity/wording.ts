import type { ForecastPartsFragment } from '@/api/generated'
import { bytes } from '@/shared/text'

const date = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' })

const undated = {
  FULL: 'Full now',
  DISTANT: 'Room for over ten years',
  NO_GROWTH: 'No growth',
  TOO_LITTLE_HISTORY: 'Too little history',
}

export function outlook(forecast: ForecastPartsFragment) {
  if (forecast.outlook !== 'FILLING') return undated[forecast.outlook]
  return `Full around ${date.format(new Date(forecast.fullOn ?? 0))}`
}

export function trend(perDay: number | null | undefined) {
  if (perDay == null) return 'A trend takes 7 measured days'
  return perDay === 0 ? 'Steady' : `${perDay < 0 ? 'Down' : 'Up'} ${bytes(Math.abs(perDay))} a day`
}
