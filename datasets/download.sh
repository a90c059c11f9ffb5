#!/bin/bash
# Fetches GH Archive's hours and SNAP's graphs with curl. The build installs this as datasets/download.
set -euo pipefail

readonly program=${0##*/}
readonly archive=https://data.gharchive.org snap=https://snap.stanford.edu/data
readonly longest_pause=3600 # seconds
readonly most_failures=3    # of files in a row, after which the fault is not in the files
readonly catalogue='wiki-vote       wiki-Vote.txt.gz                              0.1 million votes among Wikipedia editors
web-google      web-Google.txt.gz                             5 million links between web pages
road-california roadNet-CA.txt.gz                             6 million one-way road segments
patents         cit-Patents.txt.gz                            17 million citations
pokec           soc-pokec-relationships.txt.gz                31 million friendships
livejournal     soc-LiveJournal1.txt.gz                       69 million friendships
orkut           bigdata/communities/com-orkut.ungraph.txt.gz  117 million friendships, undirected'

help() {
  cat <<END
Usage: $program hours FIRST [LAST] [options]
       $program graph NAME... [options]
       $program list

Fetches GitHub's public events from GH Archive, or graphs from SNAP. FIRST and LAST are each a month (2015-01), a day
(2015-01-01) or an hour (2015-01-01-15), and both are included. The paths of the files go to standard output.
Run it again after an interruption: whole files are kept, and a partial one goes on from where it stopped.
An hour that is cut short on the server is kept as HOUR.cut.json.gz, and a later run asks for it again.

  --output DIR   where to put the files (the current folder)
  --mirror URL   fetch from this address instead
  --retries N    further tries for each file (5)
  --quiet        print only results, warnings and errors
  --help         print this help
  --version      print the version

Example:
  ${program/#download/datasets/download} hours 2015-01-01 --output hours
END
}

say() { [[ -n $quiet ]] || printf '%s: %s\n' "$program" "$1" >&2; }
warn() { printf '%s: warning: %s\n' "$program" "$1" >&2; }
fail() {
  printf '%s: error: %s\n' "$program" "$1" >&2
  exit "${2:-1}"
}
refuse() { fail "$1. See $program --help" 2; }

# Prints the first second of a month, day or hour, and then the first second after it.
span_of() {
  [[ $1 =~ ^([0-9]{4}-[0-9]{2})(-([0-9]{2})([-T]([0-9]{1,2}))?)?$ ]] || return
  local month=${BASH_REMATCH[1]} day=${BASH_REMATCH[3]} hour=${BASH_REMATCH[5]} unit=month
  [[ -z $day ]] || unit=day
  [[ -z $hour ]] || unit=hour
  local start="$month-${day:-01} ${hour:-0}:00 UTC"
  printf '%s\n' "$start" "$start 1 $unit" | date -u -f - +%s 2>/dev/null
}

add_hours() {
  local first last second
  first=$(span_of "$1") || refuse "'$1' is not a month, day or hour such as 2015-01-01-15"
  last=$(span_of "${2:-$1}") || refuse "'$2' is not a month, day or hour such as 2015-01-01-15"
  first=${first%$'\n'*} last=${last#*$'\n'}
  ((first < last)) || refuse "$1 comes after $2"
  ((first < EPOCHSECONDS)) || refuse "$1 is in the future"
  for ((second = first; second < last && second < EPOCHSECONDS; second += 3600)); do
    TZ=UTC printf -v "urls[${#urls[@]}]" '%s/%(%Y-%m-%d-%-H)T.json.gz' "${mirror:-$archive}" "$second"
  done
}

add_graph() {
  local name path
  while read -r name path _; do
    if [[ $name == "$1" ]]; then
      urls+=("${mirror:-$snap}/$path")
      return
    fi
  done <<<"$catalogue"
  refuse "there is no graph '$1'; $program list names them"
}

# Prints the seconds that a reply's Retry-After asks for, which it gives as a number or as a date.
asked_pause() {
  local asked
  asked=$(sed -n 's/\r$//; s/^retry-after: *//Ip' <<<"$1" | tail -n 1)
  if [[ $asked =~ ^[0-9]{1,9}$ ]]; then
    echo $((10#$asked))
  elif [[ $asked == *GMT ]] && asked=$(date -u -d "$asked" +%s 2>/dev/null); then
    echo $((asked - EPOCHSECONDS))
  else
    echo 0
  fi
}

# Waits before try number $1 of a file: longer each time, and for as long as the server last asked.
pause_before() {
  local pause=$(($1 < 2 ? 0 : $1 < 30 ? $1 : 30))
  if ((asked > pause)); then
    ((asked <= longest_pause)) || fail "the server asks for a pause of $asked seconds. Run this again after that to go on"
    say "waiting $asked s, as the server asks"
    pause=$asked
  fi
  ((pause == 0)) || sleep "$pause"
}

# As an empty file does too, but no error page.
starts_as_gzip() { [[ ! -s $1 || $(od -An -N2 -tx1 <"$1") == *'1f 8b' ]]; }

# Whether a gzip file is sound as far as it goes, and holds a whole record: a line, or more text than one usually is.
is_cut_short() {
  local lines bytes
  [[ $(LC_ALL=C gzip --test 2>&1 <"$1") == *'unexpected end of file' ]] || return
  read -r lines bytes < <(gzip --decompress <"$1" 2>/dev/null | wc --lines --bytes)
  ((lines > 0 || bytes > 1 << 21))
}

# fetch URL FILE [CUT] makes FILE only once gzip's own checksum has passed. If the server's copy is cut short, it keeps
# the longest that it has seen as CUT and returns 3. It returns 4 if the server has no such file. Otherwise the cause is
# in $problem, and it returns 5 if only the server's copy is at fault, or else 1.
fetch() {
  local part=$2.part cut=${3:-} try status reply result=1 display=(--silent --show-error)
  [[ -n $quiet || ! -t 2 ]] || display=(--progress-bar)
  for ((try = 0; try <= retries; ++try)); do
    pause_before "$try"
    status=0
    reply=$(curl "${display[@]}" --fail --location --globoff --continue-at - --connect-timeout 30 --speed-time 60 \
      --speed-limit 1 --dump-header - --write-out '%{http_code}' --output "$part" --url "$1") || status=$?
    asked=$(asked_pause "$reply")
    [[ $reply != *404 ]] || return 4
    problem="curl failed with status $status. Run this again to go on"
    # 33 is a server that cannot resume, and 416 a part that is already whole, or too long.
    ((status == 0 || status == 33)) || [[ $reply == *416 ]] || continue
    if [[ -s $part ]] && gzip --test <"$part" 2>/dev/null; then
      mv -- "$part" "$2" || exit 1
      [[ -z $cut ]] || rm -f -- "$cut"
      return 0
    fi
    problem="what arrived is not a whole gzip file. Check the address, or try later"
    if ((status != 33)) && [[ -n $cut && -s $part ]] && is_cut_short "$part"; then
      result=3
      cmp --silent -- "$part" "$cut" && try=$retries # the same cut twice is the server's own
      if [[ ! -e $cut ]] || (($(wc --bytes <"$part") > $(wc --bytes <"$cut"))); then mv -- "$part" "$cut" || exit 1; fi
    elif ((status == 0 && result == 1)) && starts_as_gzip "$part"; then
      result=5
    fi
    rm -f -- "$part"
  done
  return "$result"
}

output=. mirror='' retries=5 quiet='' words=() urls=()
while (($# > 0)); do
  [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
  [[ $1 != -o ]] || set -- --output "${@:2}"
  case $1 in
    -h | --help) help && exit ;;
    --version) echo "$program (Alhena) @PROJECT_VERSION@" && exit ;;
    --quiet) quiet=yes ;;
    --output | --mirror | --retries)
      [[ -n ${2:-} ]] || refuse "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    -*) refuse "unrecognised option '$1'" ;;
    *) words+=("$1") ;;
  esac
  shift
done
[[ $retries =~ ^(0|[1-9][0-9]{0,5})$ ]] || refuse "--retries: '$retries' is not a whole number below a million"
mirror=${mirror%/}

case ${words[0]:-}:${#words[@]} in
  list:1) echo "$catalogue" && exit ;;
  hours:[23]) add_hours "${words[@]:1}" ;;
  graph:1) refuse 'NAME is missing' ;;
  graph:*) for name in "${words[@]:1}"; do add_graph "$name"; done ;;
  *) refuse 'give hours FIRST [LAST], graph NAME... or list' ;;
esac

command -v curl >/dev/null || fail 'curl is missing. Install it, as with apt-get install curl'
mkdir -p -- "$output" 2>/dev/null || true
[[ -d $output && -w $output ]] || fail "cannot write to the folder $output. Choose another --output"

# Two runs, such as a launcher's ranks, must not append to one file. Some cluster file systems have no locks.
exec {folder}<"$output"
flock "$folder" 2>/dev/null || true

missing=() short=() failed=() failed_in_a_row=0 asked=0 problem=''
for ((i = 0; i < ${#urls[@]}; ++i)); do
  name=${urls[i]##*/}
  file=${output%/}/$name cut='' outcome=0
  [[ ${words[0]} != hours ]] || cut=${file%.json.gz}.cut.json.gz
  if [[ ! -s $file ]]; then
    say "$name ($((i + 1)) of ${#urls[@]})"
    fetch "${urls[i]}" "$file" "$cut" || outcome=$?
    failed_in_a_row=$((outcome == 1 ? failed_in_a_row + 1 : 0))
  fi
  case $outcome in
    0) printf '%s\n' "$file" ;;
    3) printf '%s\n' "$cut" && short+=("${cut##*/}") ;;
    4) missing+=("$name") ;;
    *)
      ((failed_in_a_row < most_failures && ${#urls[@]} > 1)) || fail "could not fetch ${urls[i]}: $problem"
      warn "could not fetch ${urls[i]}: $problem"
      failed+=("$name")
      ;;
  esac
done

((${#short[@]} == 0)) ||
  warn "the server has only the start of ${#short[@]} of the ${#urls[@]} hours. Their whole events are in: ${short[*]}"

# The archive has gaps, so a missing hour fails the run only if all are.
if ((${#missing[@]} > 0)); then
  gaps="the server lacks ${#missing[@]} of the ${#urls[@]} files: ${missing[*]}"
  [[ ${words[0]} == hours && ${#missing[@]} -lt ${#urls[@]} ]] || fail "$gaps"
  warn "$gaps"
fi
((${#failed[@]} == 0)) || fail "could not fetch ${#failed[@]} of the ${#urls[@]} files: ${failed[*]}"
