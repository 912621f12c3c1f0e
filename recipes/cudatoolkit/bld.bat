:: Stages all three outputs in one pass over the blobs; install.bat moves each into its PREFIX.
if not defined GPU_RECIPES_PYTHON set GPU_RECIPES_PYTHON=python
"%GPU_RECIPES_PYTHON%" -m gpu_recipes.conda.steps stage cudatoolkit
if errorlevel 1 exit /b 1
