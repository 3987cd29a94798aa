# The prompt comes on standard input, and its last line is the log line.
echo 'JUMAR_USAGE {"cost_usd": 0}' >&2
if tail -n 1 | grep -Eqi 'error|fail|refused|denied|timed out|cannot'; then echo yes; else echo no; fi
