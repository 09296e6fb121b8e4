-- Writes the prelude's replication marker and nothing else, to learn whether replicas follow.
return now
