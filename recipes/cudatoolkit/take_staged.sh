#!/bin/bash
# Written by `gpu-recipes update`. Moves one output's files from where the build script staged them.
set -euo pipefail

folder=$PKG_NAME
[[ $PKG_BUILD_STRING != *_aside_* ]] || folder+=+aside
mv "$SRC_DIR/staged/$folder"/* "$PREFIX"/
# conda-build looks for the license_file at the top of the work folder.
[[ ! -d $SRC_DIR/licences/$folder ]] || cp "$SRC_DIR/licences/$folder"/* "$SRC_DIR"/
