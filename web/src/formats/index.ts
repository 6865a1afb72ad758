import type { Format } from '@/api/generated'
import type { FormatGuide } from './guide'
import { maven } from './maven'
import { npm } from './npm'
import { oci } from './oci'

export const formats: Record<Format, FormatGuide> = { MAVEN: maven, NPM: npm, OCI: oci }

export const formatNames = Object.keys(formats) as Format[]

export const formatChoices = formatNames.map((value) => ({ value, label: formats[value].label }))
