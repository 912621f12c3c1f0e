:: Written by `gpu-recipes update`. Copies one output's files from where the build script staged them.
set "folder=%PKG_NAME%"
if not "%PKG_BUILD_STRING:_aside_=%" == "%PKG_BUILD_STRING%" set "folder=%PKG_NAME%+aside"
xcopy /e /i /q /y "%SRC_DIR%\staged\%folder%" "%PREFIX%" || exit /b 1
:: conda-build looks for the license_file at the top of the work folder.
if exist "%SRC_DIR%\licences\%folder%" xcopy /q /y "%SRC_DIR%\licences\%folder%" "%SRC_DIR%" || exit /b 1
