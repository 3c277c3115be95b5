import * as z from 'zod'

// The content security policy forbids eval. This has to run before any schema is made.
z.config({ jitless: true })
