# Reads the host list of slurm/configure, as typed or as a spreadsheet saves it, and prints it in a plain form:
# "control HOST", and "nodes HOSTS CPUS SOCKETSxCORESxTHREADS MEBIBYTES GPUS" with - for a shape that was not given.

BEGIN {
  RS = "\r\n|\r|\n"
  split("host cpus memory gpus", columns)
  for (i in columns) column[columns[i]] = i
}

function refuse(problem) {
  print program ": error: " ENVIRON["HOSTS"] (ended ? "" : ", line " NR) ": " problem >"/dev/stderr"
  failed = 1
  exit 1
}

# A spreadsheet gives every row as many tabs as the header. A person lines columns up with any number.
function is_exact(first, row) { return gsub(/\t/, "", first) == gsub(/\t/, "", row) }

# Cells are parted by a spreadsheet's tabs, or by semicolons or commas outside quotes and brackets, or else by blanks.
function split_row(row,    bare, separator, count, quoted, bracketed, i, c) {
  bare = row
  gsub(/"[^"]*"|\[[^]]*\]/, "", bare)
  separator = bare ~ /;/ ? ";" : bare ~ /,/ ? "," : "[ \t]"
  if (header ? header ~ /\t/ && is_exact(header, row) : bare ~ /\t/ && bare !~ /\t\t|^[ \t]*[^ \t]+ /) separator = "\t"
  split("", cell)
  count = 1
  for (i = 1; i <= length(row); ++i) {
    c = substr(row, i, 1)
    if (c == "\"") quoted = !quoted
    else if (quoted || bracketed || c !~ separator) cell[count] = cell[count] c
    else if (separator != "[ \t]" || cell[count] != "") ++count
    if (c == "[" || c == "]") bracketed = c == "["
  }
  for (i = 1; i <= count; ++i) gsub(/^[ \t]+|[ \t]+$/, "", cell[i])
  while (count > 0 && cell[count] == "") --count
  return count
}

function read_header(count,    i, name, found) {
  for (i = 1; i <= count; ++i) {
    name = tolower(cell[i])
    if (name ~ /^((host|node)s?([ _]?name)?|name)$/) found["host"] = i
    if (name ~ /^(cpu|core)s?$/) found["cpus"] = i
    if (name ~ /^(mem|memory|ram)$/) found["memory"] = i
    if (name ~ /^gpus?$/) found["gpus"] = i
  }
  if (("host" in found) + ("cpus" in found) + ("memory" in found) < 2) return 0
  for (i = 1; i <= 3; ++i) {
    if (!(columns[i] in found)) refuse("the header has no column named " columns[i])
  }
  for (i = 1; i <= count; ++i) {
    if (!("gpus" in found) && tolower(cell[i]) ~ /gpu/) refuse("name the column '" cell[i] "' gpus")
  }
  for (name in column) column[name] = found[name]
  width = count
  return 1
}

function claim(host) {
  if (tolower(host) in line_of) refuse(host " is already on line " line_of[tolower(host)] ". List each host once")
  line_of[tolower(host)] = NR
}

# A range is Slurm's: cpu[01-04,07].
function claim_all(hosts,    parts, runs, ends, count, run, number) {
  if (hosts !~ /^[A-Za-z0-9][A-Za-z0-9._-]*(\[[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*\])?$/ ||
      toupper(hosts) ~ /^(ALL|DEFAULT)$/) refuse("'" hosts "' is not a host name, or a range such as cpu[01-04]")
  if (split(hosts, parts, /[][]/) == 1) return claim(hosts)
  count = split(parts[2], runs, ",")
  for (run = 1; run <= count; ++run) {
    if (split(runs[run], ends, "-") == 1) ends[2] = ends[1]
    if (ends[2] - ends[1] < 0 || ends[2] - ends[1] > 9999) refuse("the range " runs[run] " is backward or too long")
    for (number = ends[1] + 0; number <= ends[2] + 0; ++number) claim(parts[1] sprintf("%0" length(ends[1]) "d", number))
  }
}

function mebibytes(text,    unit) {
  sub(/,/, ".", text)
  unit = toupper(text)
  if (unit !~ /^[0-9]+(\.[0-9][0-9]?)? ?[MGT](I?B)?$/) refuse("the memory '" text "' is not a size such as 250G or 1.5T")
  unit = unit ~ /M/ ? 1 : unit ~ /G/ ? 1024 : 1024 * 1024
  return int(text * unit)
}

function read_nodes(hosts, cpus, memory, gpus,    shape, sizes) {
  claim_all(hosts)
  shape = cpus ~ /^[1-9][0-9]*x[1-9][0-9]*x[1-9][0-9]*$/ ? cpus : "-"
  if (split(shape, sizes, "x") == 3) cpus = sizes[1] * sizes[2] * sizes[3]
  if (cpus !~ /^[0-9]+(\.0+)?$/ || cpus + 0 < 1 || cpus + 0 > 65533) {
    refuse("the CPUs '" cpus "' are not a count, sockets x cores x threads such as 2x16x2, or the word control")
  }
  memory = mebibytes(memory)
  if (memory < cpus + 0 || memory >= 2 ^ 31) refuse("no host has " memory " MiB for " cpus " CPUs. Check the unit")
  if (gpus !~ /^(-|[0-9][0-9]?(\.0+)?)?$/) refuse("the GPUs '" gpus "' are not a count")
  print "nodes", hosts, cpus + 0, shape, memory, gpus + 0
  ++rows
}

NR == 1 && /^(\377\376|\376\377|.\?.\?.\?)/ { refuse("the text is UTF-16. Save it as UTF-8") }
NR == 1 { sub(/^\357\273\277/, "") }

{
  gsub(/\302\240/, " ")
  sub(/(^|[ \t])#.*/, "")
  count = split_row($0)
  if (count == 0 || (NR == 1 && /^sep=.$/)) next
  if (read_header(count)) {
    header = $0
    next
  }
  if (count > (header ? width : 4)) refuse("the row has too many cells. Write a size with no blank or comma, as 250G")
  hosts = cell[column["host"]]
  if (hosts == "") refuse("the row names no host. Start a title or a note with #")
  if (tolower(cell[column["cpus"]]) == "control") {
    if (control) refuse("the control node is already " control ". Name only one")
    if (hosts !~ /^[A-Za-z0-9][A-Za-z0-9._-]*$/) refuse("'" hosts "' is not the name of one host")
    print "control", control = hosts
  } else if (count < 3) {
    refuse("a row needs a host, its CPUs and its memory. Start a title or a note with #")
  } else {
    read_nodes(hosts, cell[column["cpus"]], cell[column["memory"]], cell[column["gpus"]])
  }
}

END {
  if (failed) exit 1
  ended = 1
  if (!control) refuse("there is no control node. Add a row such as: head control")
  if (!rows) refuse("there is no compute node. Add a row such as: node1 32 120G")
}
