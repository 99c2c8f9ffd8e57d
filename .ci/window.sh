# Drives the real window. Sourcing this reruns the calling script under Xvfb, with a home folder of its own.

if [ -z "${MODELCAP_UNDER_XVFB:-}" ]; then
  [ -n "${MODELCAP_GUI:-}" ] || cargo build --locked --bin modelcap-gui
  export MODELCAP_UNDER_XVFB=1 MODELCAP_GUI="${MODELCAP_GUI:-$(realpath "${CARGO_TARGET_DIR:-target}")/debug/modelcap-gui}"
  exec xvfb-run -a -s '-screen 0 1600x1000x24 -noreset' ".ci/$(basename "$0")" "$@"
fi

# A caller may name the home folder. It must not exist yet, since it is removed at the end.
if [ -n "${NEW_HOME:-}" ]; then mkdir "$NEW_HOME" || exit; fi
HOME=${NEW_HOME:-$(mktemp -d)}
export HOME
unset XDG_CONFIG_HOME XDG_DATA_HOME WAYLAND_DISPLAY EIGENT_MODEL_CAPABILITY_CATALOG EIGENT_RUN_JOURNAL_PATH
pid=
trap 'crash; rm -rf "$HOME"' EXIT

# wait_until WHAT COMMAND...
wait_until() {
  what=$1
  shift
  for _ in $(seq 600); do
    "$@" > /dev/null 2>&1 && return
    sleep 0.1
  done
  echo "FAILED: waited a minute for $what" >&2
  exit 1
}

# title_is PATTERN
title_is() { wait_until "a window titled $1" xdotool search --name "^$1 [^ ]+ Modelcap$"; }

# start TITLE ARGUMENTS...
start() {
  title=$1
  shift
  "$MODELCAP_GUI" "$@" &
  pid=$!
  title_is "$title"
  window=$(xdotool search --name Modelcap | tail -n 1)
  # With no window manager, keys are dropped until the window is given the focus.
  wait_until "the focus" xdotool windowfocus "$window"
  sleep 1
}

crash() {
  [ -z "$pid" ] || { kill -9 "$pid" && wait "$pid"; } 2> /dev/null || true
  pid=
}

keys() { for key; do xdotool key "$key" && sleep 0.3; done; }
write() { xdotool type -- "$1" && sleep 0.3; }
click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.4; }
