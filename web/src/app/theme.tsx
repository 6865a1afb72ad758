import { type CSSVariablesResolver, createTheme } from '@mantine/core'
import { ChevronDown } from 'lucide-react'

const dialog = { closeButtonProps: { 'aria-label': 'Close' }, overlayProps: { backgroundOpacity: 0.4 } }

export const theme = createTheme({
  fontFamily: '-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.875rem', md: '0.875rem' },
  headings: { fontWeight: '600' },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  primaryColor: 'indigo',
  primaryShade: 8,
  colors: {
    dark: [
      '#e6e7eb',
      '#c3c5cc',
      '#9da0aa',
      '#7c7f89',
      '#3b3e47',
      '#26282e',
      '#1c1d22',
      '#131417',
      '#0e0f11',
      '#09090b',
    ],
  },
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Badge: {
      defaultProps: { variant: 'light', color: 'gray', radius: 'sm', tt: 'none', fw: 500, fz: 'xs', lts: 0, px: 7 },
    },
    Button: { defaultProps: { fw: 500 } },
    Checkbox: { defaultProps: { radius: 4 } },
    Drawer: { defaultProps: dialog },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    NativeSelect: { defaultProps: { rightSection: <ChevronDown size={14} /> } },
    Modal: { defaultProps: { ...dialog, padding: 'lg', radius: 10, yOffset: '10dvh', xOffset: 12 } },
  },
})

/** A status colour's text, and the tint behind it. */
function tone(name: string, text: string, tint: string) {
  return {
    [`--mantine-color-${name}-text`]: text,
    [`--mantine-color-${name}-light-color`]: text,
    [`--mantine-color-${name}-light`]: tint,
    [`--mantine-color-${name}-light-hover`]: tint,
  }
}

// The library's own greys and status colours fall short of WCAG AA's contrast.
export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1b1d23',
    '--mantine-color-dimmed': '#5f636e',
    '--mantine-color-placeholder': '#70747f',
    '--mantine-color-anchor': '#3651c9',
    '--mantine-color-error': '#b42323',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b42323',
    '--line': '#e4e5ea',
    '--wash': '#f8f8fa',
    '--hover': '#ededf1',
    ...tone('gray', '#464a54', '#efeff3'),
    ...tone('indigo', '#3148b4', '#eaeefd'),
    ...tone('green', '#17692f', '#e3f6e8'),
    ...tone('yellow', '#7d5200', '#fdf3d7'),
    ...tone('red', '#b42323', '#fdeaea'),
  },
  dark: {
    '--mantine-color-placeholder': '#9094a0',
    '--mantine-color-anchor': '#9db1ff',
    '--mantine-color-error': '#ff9b9b',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b42323',
    '--line': '#282a31',
    '--wash': '#18191d',
    '--hover': '#24262c',
    ...tone('gray', '#c3c5cc', '#26282e'),
    ...tone('indigo', '#aebeff', '#1f2644'),
    ...tone('green', '#7fdc9a', '#152b1c'),
    ...tone('yellow', '#f2cb6b', '#30270f'),
    ...tone('red', '#ff9b9b', '#381a1a'),
  },
})
