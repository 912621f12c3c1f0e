:: Stages all three outputs in one pass over the blobs; install.bat moves each into its PREFIX.
python -m gpu_recipes.conda.steps stage cudatoolkit
if errorlevel 1 exit /b 1
