import type { JSX } from 'solid-js'
import type { Card } from '../model/cards.ts'
import { Composer } from './composer.tsx'
import { MarkCard } from './mark-card.tsx'
import './card.css'

export default function CardBody(props: { card: Card }): JSX.Element {
  const { card } = props
  return 'draft' in card ? <Composer card={card} /> : <MarkCard mark={card} />
}
