#!/bin/sh
# Puts the app in your applications menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/style-designer.desktop"
  printf 'Exec="%s/style-designer" %%F\nIcon=%s/style-designer.svg\n' "$here" "$here"
} >"$menu/style-designer.desktop"
echo "Style Designer is in your applications menu."
