#!/bin/bash
# Makes static linking work through pkg-config. As installed, the flags list the providers' archives, but nothing
# refers to them, so the program finds no device; and they ask for a static libnl, which is not packaged.
set -euo pipefail
cd "$1"

providers=$(sed -n 's/^Libs.private: *\(.*\) -libverbs.*/\1/p' libibverbs.pc)
register=-Wl,-u,verbs_provider_all
shared=-lpthread
if [[ $rdma_core_resolve_neigh == libnl ]]; then
    shared+=,-lnl-route-3,-lnl-3
fi
shared="-Wl,--push-state,-Bdynamic,$shared,--pop-state"

# For `-Wl,-Bstatic $(pkg-config --static --libs libibverbs) -Wl,-Bdynamic`. pkg-config reorders and drops repeated
# words, so the group is one word.
sed -i -e "s|^Libs.private:.*|Libs.private: $register -Wl,--start-group,${providers// /,},-libverbs,--end-group $shared|" \
    -e 's|^Requires.private:.*|Requires.private:|' libibverbs.pc
sed -i -e 's|^Libs.private:.*|Libs.private:|' -e 's|^Requires.private:.*|Requires.private: libibverbs|' librdmacm.pc

# NAME-static takes the archives with no -Bstatic.
for name in ibverbs rdmacm; do
    archives="-Wl,--push-state,-Bstatic,--start-group,-l$name,${providers// /,},-libverbs,--end-group,--pop-state"
    sed -e '/\.private:/d' -e 's|^Name:.*|&-static|' \
        -e "s|^Libs:.*|Libs: -L\${libdir} -Wl,-rpath,\${libdir} $register $archives $shared|" \
        "lib$name.pc" > "lib$name-static.pc"
done
