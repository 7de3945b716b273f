# From the top of the checkout: conda env create -f environment.yml
# The version ranges are those of pyproject.toml; tests/test_cli.py checks that they agree.
name: pca-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  # One version, as Binder expects. Older ones can misread an editable install's accented path.
  - python=3.13
  - pip
  - anywidget>=0.9.18,<0.12
  - babel>=2.16,<3
  - beautifulsoup4>=4.13,<5
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1,<4
  - jupyter_client>=8.6,<9
  - jupyterlab>=4.6,<5
  - lazy-loader>=0.4,<1
  - matplotlib-base>=3.11,<4
  - mistune>=3.1,<4
  - nbclient>=0.10,<1
  - nbformat>=5.10,<6
  - numpy>=2.4,<3
  - pandas>=3.0,<4
  - pillow>=11,<14
  - pygments>=2.18,<3
  - pylatexenc>=2.10,<3
  - scipy>=1.17,<2
  - sympy>=1.14,<2
  - tqdm>=4.66,<5
  - traitlets>=5.14,<6
  - xlsxwriter>=3.2,<4
  # For the tests
  - hatchling>=1.25,<2
  - hypothesis>=6.120,<7
  - mpmath>=1.3,<2
  - nbval>=0.11,<0.12
  - odfpy>=1.4,<2
  - openpyxl>=3.1,<4
  - pytest>=8.4,<10
  - pytest-xdist>=3.8,<4
  - scikit-learn>=1.6,<2
  - statsmodels>=0.14.4,<0.16
  - websocket-client>=1.8,<2
  - pip:
      # The course itself, and whatever pyproject.toml names that is not listed above.
      - "--only-binary=:all:"
      - --editable .[test]
