import { useSearchParams } from 'react-router'
import { request } from '@/api/client'
import { ReclaimPlanReviseDocument, type ReclaimStepKind } from '@/api/generated'
import { useAction } from '@/shared/action'

type LeftOut = { steps: ReclaimStepKind[]; items: string[] }

export type Revision = ReturnType<typeof useRevision>

/** What is left out lives in the URL. Each change revises the first plan, so that anything can be put back. */
export function useRevision(id: string) {
  const [params, setParams] = useSearchParams()
  const first = params.get('first') ?? id
  const now: LeftOut = { steps: params.getAll('without') as ReclaimStepKind[], items: params.getAll('keep') }
  const { start, isPending, error } = useAction(async ({ steps, items }: LeftOut) => {
    const { next } = await request(ReclaimPlanReviseDocument, { id: first, steps, items })
    setParams(
      { plan: next.id, first, without: steps, keep: items, step: params.getAll('step') },
      { replace: true, preventScrollReset: true },
    )
  })
  const changed = <Value>(all: Value[], some: Value[], leftOut: boolean) => [
    ...all.filter((each) => !some.includes(each)),
    ...(leftOut ? some : []),
  ]
  return {
    isPending,
    error,
    setStep: (step: ReclaimStepKind, leftOut: boolean) => start({ ...now, steps: changed(now.steps, [step], leftOut) }),
    setItems: (items: string[], leftOut: boolean) => start({ ...now, items: changed(now.items, items, leftOut) }),
    mayPutBack: (item: string) => now.items.includes(item),
  }
}
