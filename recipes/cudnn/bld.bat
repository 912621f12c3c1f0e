if not defined GPU_RECIPES_PYTHON set GPU_RECIPES_PYTHON=python
"%GPU_RECIPES_PYTHON%" -m gpu_recipes.conda.steps stage cudnn
if errorlevel 1 exit /b 1
robocopy "%SRC_DIR%\staged\%PKG_NAME%" "%PREFIX%" /e /move /nfl /ndl
:: robocopy's statuses below 8 all mean success.
if errorlevel 8 exit /b 1
exit /b 0
