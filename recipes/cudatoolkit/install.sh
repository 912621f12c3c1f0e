#!/bin/bash
set -euo pipefail

mv "$SRC_DIR/staged/$PKG_NAME"/* "$PREFIX"/
