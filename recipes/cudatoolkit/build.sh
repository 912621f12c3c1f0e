#!/bin/bash
set -euo pipefail

# Stages all three outputs in one pass over the blobs; install.sh moves each into its PREFIX.
"${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.conda.steps stage cudatoolkit
