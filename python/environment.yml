# What `npm run test:python` installs, into .build/python.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - gymnasium=1.2
  - numpy=2.4
  - pytest=9.1
  - ruff=0.16
  - mypy=2.3
  - pip
  - setuptools
