#!/bin/sh
# Adds Stetline, in this folder, to your applications menu and to ~/.local/bin.
# With --remove, takes it out of both.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/stetline.desktop
icon=$data/icons/hicolor/scalable/apps/stetline.svg
command=$HOME/.local/bin/stetline

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$command"
    echo "Removed. You can now delete $here."
    exit
fi
mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$command")"
ln -sf "$here/stetline" "$command"
cp "$here/stetline.svg" "$icon"
# The menu may not have ~/.local/bin on its path.
{ grep -v '^Exec=' "$here/stetline.desktop"; printf 'Exec="%s" %%F\n' "$command"; } >"$entry"
echo "Stetline is in your applications menu. Keep $here where it is."
