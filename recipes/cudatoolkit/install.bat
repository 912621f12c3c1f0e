robocopy "%SRC_DIR%\staged\%PKG_NAME%" "%PREFIX%" /e /move /nfl /ndl
:: robocopy's statuses below 8 all mean success.
if errorlevel 8 exit /b 1
exit /b 0
