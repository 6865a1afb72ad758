import './readme.css'
import { memo } from 'react'
import Markdown, { type Components } from 'react-markdown'
import rehypeRaw from 'rehype-raw'
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize'
import remarkGfm from 'remark-gfm'
import { ExternalLink } from '@/shared/ExternalLink'

const schema = { ...defaultSchema, strip: ['script', 'style'] }

const components: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would tell its host who reads the page, so its description stands in for it.
  img: ({ alt }) => <span className="image">{alt || 'image'}</span>,
  source: () => null,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <div className="wide" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  // The page has a first heading of its own.
  h1: ({ children }) => <h2 className="title">{children}</h2>,
}

export default memo(function Readme({ markdown }: { markdown: string }) {
  return (
    <article className="readme card padded" aria-label="README">
      <Markdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[rehypeRaw, [rehypeSanitize, schema]]}
        components={components}
      >
        {markdown}
      </Markdown>
    </article>
  )
})
