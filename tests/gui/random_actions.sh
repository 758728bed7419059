#!/bin/bash
# Drives the real window with random keys and mouse actions while its worlds run, on a display of its own.
# It fails if the window ends, stops answering or keeps growing in memory. CI does not run it.
#
#   tests/gui/random_actions.sh build/bin/cellarium [SECONDS] [SEED]
#
# Needs xvfb, xdotool and openbox. The window's home, settings and files are in a temporary folder, which
# is kept after a failure, with the list of actions.
set -u
if [ -z "${ON_OWN_DISPLAY:-}" ]; then
  ON_OWN_DISPLAY=1 exec xvfb-run -n 61 -a -s '-screen 0 1280x800x24' "$0" "$@"
fi
program=$(realpath "$1") duration=${2:-600}
RANDOM=${3:-1}

work=$(mktemp -d)
mkdir -p "$work/files" "$work/config/Cellarium"
cd "$work/files" || exit
export HOME=$work/files XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache
export QT_QPA_PLATFORM=xcb QT_QPA_PLATFORMTHEME=none
# A small budget is met often, and soon fills the room that the past may take.
printf '[window]\nmemory-budget-mb=96\n' > "$work/config/Cellarium/Cellarium.conf"
echo '<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>' > "$work/wm.xml"
openbox --config-file "$work/wm.xml" &> /dev/null &
"$program" &> "$work/output" &
pid=$!
trap 'kill $(jobs -p) 2> /dev/null' EXIT
main=$(timeout 60 xdotool search --sync --onlyvisible --name ' Cellarium$') || exit

fail() {
  echo "FAILED after $SECONDS s, in the window '$(title)': $1. See $work"
  exit 1
}
send() { echo "$SECONDS $*" >> "$work/actions"; xdotool "$@" 2> /dev/null; }
pick() { local all=("$@"); choice=${all[RANDOM % $#]}; }
title() { xdotool getactivewindow getwindowname 2> /dev/null; }
# Somewhere in the active window, but never on the menu bar, from where a stray key could reach Quit.
point() {
  local WIDTH=100 HEIGHT=100
  eval "$(xdotool getactivewindow getwindowgeometry --shell 2> /dev/null)"
  send getactivewindow mousemove --window %1 $((RANDOM % WIDTH)) $((30 + RANDOM % (HEIGHT > 40 ? HEIGHT - 30 : 10)))
}

actInWindow() {
  case $((RANDOM % 20)) in
    0 | 1 | 2) point; pick 1 1 1 2; send mousedown "$choice"; point; point; send mouseup "$choice" ;;
    3 | 4 | 5) point; pick 1 1 1 3; send click "$choice" ;;
    6) point; pick 4 5; send click --repeat $((1 + RANDOM % 6)) --delay 5 "$choice" ;;
    7 | 8 | 9 | 10)
      pick space Tab BackSpace plus minus asterisk Escape F2 F3 F4 F5 F6 bracketleft bracketright Left Up f t l p \
        comma period Prior Next Delete 1 2 3 4 5 6 7
      send key "$choice" ;;
    11 | 12 | 13) pick z z z shift+z a c x v v Return r i n shift+n shift+o; send key "ctrl+$choice" ;;
    14) pick s shift+s o g comma shift+g; send key "ctrl+$choice" ;;
    15) pick 1 1 2 3 4 4 m; send key "ctrl+$choice" ;;
    16 | 17)
      pick f e t r w v; send key "alt+$choice"
      send key --repeat $((1 + RANDOM % 11)) Down
      send key Return ;;
    *) send mousemove --window "$main" 600 400 click 2 key Return ;;
  esac
}

actInDialog() {
  case $((RANDOM % 8)) in
    0 | 1) point; send click 1 ;;
    2) send key --repeat $((1 + RANDOM % 5)) Tab ;;
    3) pick 7 40 300 1e5 2^40 99999999 -1 '<b>x'; send key ctrl+a; send type -- "$choice" ;;
    4) send key Escape ;;
    5) send key alt+d ;;
    *) send key Return ;;
  esac
}

# Gets no random input, so that it never leaves the folder.
answerFileDialog() {
  pick a b.cellarium c.cellarium d.rle e.toml missing/f
  send key alt+n ctrl+a
  send type "$work/files/$choice"
  send key Return
  sleep 0.3
  send key alt+y
  sleep 0.2
  [[ $(title) == *' Cellarium' ]] || send key Escape
}

act() {
  case $(title) in
    *' Cellarium') actInWindow ;;
    '' | Probe | Statistics | Parameters | Comments | Library) send windowactivate "$main" ;;
    *' settings' | Settings | Save | Model | Width | Height | Depth | 'Go to '* | 'Unsaved work' | 'Scenario gallery' | Identify* | 'Random fill')
      actInDialog ;;
    'Memory budget') send key Escape ;;
    *) answerFileDialog ;;
  esac
}

expectAnswer() {
  for _ in {1..30}; do
    send key Escape Escape windowactivate "$main" key ctrl+g
    sleep 1
    [[ $(title) == 'Go to '* ]] && send key Escape && return
  done
  fail 'the window does not answer'
}

actions=0 nextCheck=30 earlyPeak=0 latePeak=0
while ((SECONDS < duration)); do
  act
  ((++actions))
  sleep 0.08
  kill -0 $pid 2> /dev/null || { wait $pid; fail "the window ended with status $?"; }
  if ((SECONDS >= nextCheck)); then
    ((nextCheck += 30))
    expectAnswer
    megabytes=$(($(awk '/^VmRSS/ { print $2 }' /proc/$pid/status) / 1024))
    echo "$SECONDS s: $actions actions, $megabytes MB"
    if ((3 * SECONDS < 2 * duration)); then
      ((earlyPeak = megabytes > earlyPeak ? megabytes : earlyPeak))
    else
      ((latePeak = megabytes > latePeak ? megabytes : latePeak))
    fi
  fi
done
((earlyPeak == 0 || 4 * latePeak <= 5 * earlyPeak)) || fail "memory grew from $earlyPeak to $latePeak MB"
cat "$work/output"
kill $pid
wait $pid
rm -r "$work"
echo 'Passed.'
