#!/bin/bash
# The pages' links, paths and declarations are true, and the check finds each kind of fault.
source tests/support/expect.sh

check=(python3 -B "$PWD/tests/docs/references.py")
expect 0 '' "${check[@]}"

cd "$scratch"
mkdir docs core toolkits
echo 'int size(bool all) const { return 1; }' >core/real.hpp
touch toolkits/real.cpp
echo '[A page](page.md#its-title)' >docs/README.md
touch docs/unlisted.md
cat >docs/page.md <<'END'
# Its `title`
[Good](#its-title), [outside](https://example.org/x#y), `core/real.hpp` and `toolkits/real`.
[Bad](lost.md), [bad](README.md#lost) and `core/lost.hpp`.
```hpp
int size(/* any */) const;  // good
long size(bool all) const;
```
END
expect 1 'docs/page.md:3: there is no file lost.md
docs/page.md:3: README.md has no heading #lost
docs/page.md:3: there is no path core/lost.hpp
docs/page.md:6: no header declares long size(bool all) const;
docs/README.md: no link to docs/unlisted.md' "${check[@]}"
