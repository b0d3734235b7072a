#!/usr/bin/env bash
# Runs Stetline on Windows CPython, from Linux. It needs wine, micromamba and uv.
#
#   try_under_wine.sh FOLDER                  the three jobs, then the engine's tests
#   try_under_wine.sh FOLDER jobs             the three jobs, from a wheel
#   try_under_wine.sh FOLDER tests [ARGS...]  the engine's tests, or pytest with these arguments
#
# FOLDER keeps Python, the libraries and wine's own files for the next run.
set -euo pipefail
step=${2:-all}
if [ $# = 0 ] || ! [[ $step =~ ^(all|jobs|tests)$ ]]; then
    sed -n '2,8s/^# \?//p' "$0" >&2
    exit 2
fi
for program in wine micromamba uv; do
    command -v $program >/dev/null || { echo "Install $program first." >&2 && exit 2; }
done
mkdir -p "$1"
kept=$(cd "$1" && pwd)
shift $(($# > 1 ? 2 : 1))
cd "$(dirname "$0")/../.."

windows_path() { echo "Z:${1//\//\\}"; }

export WINEPREFIX=$kept/wine WINEDEBUG=-all ORT_DISABLE_TELEMETRY=1
export WINEPATH="$(windows_path "$kept/python");$(windows_path "$kept/python/Library/bin")"
# No offers to install .NET or a browser, and Microsoft's own C runtime where Python brings it.
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140=n,b"
unset PYTHONPATH DISPLAY
site=$kept/python/Lib/site-packages

set_up() {
    if [ ! -e "$kept/python/python.exe" ]; then
        micromamba create -qy -r "$kept/mamba" -p "$kept/python" --platform win-64 \
            -c conda-forge python=3.11
    fi
    if [ ! -e "$kept/wine/ready" ]; then
        wine winecfg -v win10
        touch "$kept/wine/ready"
    fi
    # Newer ones do not load in wine 8. pypdf cannot use this cryptography, and takes pycryptodome.
    printf '%s\n' PySide6-Essentials==6.8.3 shiboken6==6.8.3 cryptography==42.0.5 >"$kept/older.txt"
    grep -viE '^(pyside6-essentials|shiboken6|cryptography)==' packaging/constraints.txt >"$kept/tested.txt"
    rm -rf "$kept/wheel"
    uv build -q --wheel --out-dir "$kept/wheel"
    uv pip install -q --no-config --cache-dir "$kept/uv" --target "$site" \
        --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        -c "$kept/tested.txt" --overrides "$kept/older.txt" --reinstall-package stetline \
        "$kept"/wheel/*.whl hypothesis pytest pytest-qt pycryptodome
    # Qt's own platform for Windows aborts in wine 8, and wine does not pass these variables on.
    cat >"$site/sitecustomize.py" <<-END
	import os
	os.environ.update(QT_QPA_PLATFORM="offscreen", QT_QPA_FONTDIR="Z:/usr/share/fonts/truetype/dejavu")
	END
    # Linux wants each process to ask for the AMX registers, which a Windows build cannot do.
    if grep -q amx_tile /proc/cpuinfo; then
        cc -shared -fPIC -o "$kept/amx.so" -x c - <<-END
		#include <sys/syscall.h>
		#include <unistd.h>
		__attribute__((constructor)) static void ask(void) { syscall(SYS_arch_prctl, 0x1023, 18); }
		END
        export LD_PRELOAD=$kept/amx.so
    fi
}

# Python fails to start in wine unless its standard streams are pipes or a terminal.
python() { : | wine "$kept/python/python.exe" "$@" 2>&1 | cat; }

set_up
if [ "$step" != tests ]; then
    python packaging/try_install.py "$(windows_path "$kept/python/python.exe")" \
        "$(windows_path "$PWD/packaging/bundle/entry.py")"
fi
if [ "$step" != jobs ]; then
    [ $# != 0 ] || set -- tests --ignore tests/app --ignore tests/training \
        --ignore tests/test_import_circles.py
    python -m pytest -q -p no:cacheprovider -o addopts=--import-mode=importlib "$@"
fi
