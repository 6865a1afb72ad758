import './app/library.css'
import './app/layout.css'
import './shared/shared.css'
import { MantineProvider } from '@mantine/core'
import { QueryClientProvider } from '@tanstack/react-query'
import { setNonce } from 'get-nonce'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { RouterProvider } from 'react-router'
import { ApiError } from './api/client'
import { queryClient } from './api/hooks'
import { router } from './app/router'
import { theme, variables } from './app/theme'
import { nonce } from './shared/nonce'
import { ignoreRepeats } from './shared/repeats'

setNonce(nonce)
ignoreRepeats()

// The server's refusals have a page of their own. Only a fault of the application belongs in the console.
function report(error: unknown) {
  if (!(error instanceof ApiError)) console.error(error)
}

createRoot(document.getElementById('root') as HTMLElement, { onCaughtError: report }).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={variables}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} onError={report} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
)
