# The hash tells a compiler cache, which does not see what the assembler reads, of a new archive.
file(SHA256 "${ARCHIVE}" hash)
file(WRITE "${ARCHIVE}.inc" "\".incbin \\\"${ARCHIVE}\\\" /* ${hash} */\\n\"\n")
