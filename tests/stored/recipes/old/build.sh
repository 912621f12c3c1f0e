#!/bin/bash
set -euo pipefail

"${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.conda.steps stage old
mv "$SRC_DIR/staged/$PKG_NAME"/* "$PREFIX"/
