# yaml-language-server: $schema=./pack.schema.json
version: 1
description: Verbs for editing documentation, articles and other prose.
extends: default
remove: [investigate, refactor-ugly, test, rename, security]

verbs:
  - id: comment
    depth: wording
    workflow:
      prompt: >-
        Revise {{place}} to meet the reviewer's comment, in the author's voice and with as few changes as
        it takes. If the comment only asks a question, answer it and change nothing.
      done: Every point in the comment is met by a revision, or answered with a reason.

  - id: suggest
    depth: wording
    workflow:
      prompt: >-
        Make the change that the reviewer suggests for {{place}}. Use an exact replacement as the item says,
        and put a description into the author's own manner. Mend the grammar and punctuation around it.
      done: The suggested change is in place, and the passage reads as one piece.

  - id: explain
    depth: wording
    workflow:
      prompt: >-
        Answer the reviewer's question about {{place}}, or, if there is none, say in plain words what the
        passage means. Where it can be read in two ways, give both. Change no file.
      done: The answer quotes the words that it rests on, and no file changed for it.

  - id: delete
    label: Cut
    workflow:
      prompt: >-
        Cut what is marked in {{place}}, and do not say it again elsewhere. Mend the join, and any link,
        numbering or back-reference that depended on it.
      done: The marked text is gone, and a reader could not tell where it was.

  - id: simplify
    label: Tighten
    key: t
    depth: style
    workflow:
      prompt: >-
        Say what {{place}} says in fewer and plainer words. Drop repetition, filler and hedges that guard
        nothing, and keep every fact and every condition that matters.
      done: The passage is shorter, and has lost no information.

  - id: reword
    workflow:
      prompt: >-
        Reword what is marked in {{place}} so that it is understood on first reading. Keep its meaning, the
        author's voice and the terms that the rest of the document uses.
      done: The passage means what it did, and no longer needs a second reading.

  - id: proofread
    emoji: 🔤
    label: Proofread
    key: g
    intensity: subtle
    depth: wording
    workflow:
      kind: edit
      prompt: >-
        Correct the spelling, grammar and punctuation of {{place}}, by the conventions that the document
        already follows. Leave matters of taste, quotations and code as they are.
      done: The errors are corrected, and nothing else has changed.

  - id: expand
    emoji: 🌱
    label: Expand
    key: x
    intensity: medium
    depth: structure
    workflow:
      kind: edit
      prompt: >-
        Add what a reader of {{place}} is missing: a step, a definition or a concrete example. Draw on the
        reviewer's words and on the project's own files, and invent no facts.
      done: A reader who is new to the subject can follow the passage without looking elsewhere.

  - id: restructure
    emoji: 🔀
    label: Restructure
    key: r
    intensity: hard
    depth: structure
    workflow:
      kind: edit
      prompt: >-
        Reorder {{place}} so that the main point comes first and each paragraph has one job. Keep the
        author's sentences where you can, and repair the transitions, headings and links that the move affects.
      done: Each idea comes before whatever depends on it, and none was lost.

  - id: tone
    emoji: 🎭
    label: Change the tone
    key: b
    intensity: soft
    depth: style
    workflow:
      kind: edit
      prompt: >-
        Give {{place}} the tone that the reviewer asks for, or else the tone of the text around it.
        Change how it is said, and not what it claims or promises.
      done: The passage has the wanted tone, and makes the same claims.

  - id: fact-check
    emoji: 🔍
    label: Check the facts
    key: f
    intensity: hard
    depth: behaviour
    workflow:
      kind: edit
      prompt: >-
        Check each claim in {{place}} against the code, the data or a source that you can open. Correct what
        is wrong and name your evidence. Report what you cannot confirm, and never make up a source.
      done: Each claim is confirmed, corrected or reported as unconfirmed.

  - id: praise
    label: Reads well
    key: y
