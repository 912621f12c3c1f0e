#!/bin/bash
set -euo pipefail

# PREFIX already holds the host requirements, so the folders are merged.
cp -a "$SRC_DIR/staged/$PKG_NAME"/. "$PREFIX"/
