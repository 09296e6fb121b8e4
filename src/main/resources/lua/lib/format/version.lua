-- The versions of the stored format. The codecs beside this file match those of store/format, and
-- docs/architecture.md describes both. In their layouts `s` is NUL-ended text, '' when absent, and I6 is a number,
-- 0 when absent.
--
-- Format 2 is format 1 with named fields at the end of some values. An instance that knows only format 1 would drop
-- those when it rewrites a value, so a sale takes version 2 with its first event that has any.
local version = { FIRST = 1, LATEST = 2 }

function version.isKnown(stored) return stored <= version.LATEST end

return version
