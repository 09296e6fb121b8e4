-- Writes the prelude's fence and nothing else, to learn whether replicas follow.
return now
