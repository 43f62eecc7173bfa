title: Subjectivity
description: Reproduce Banea, Mihalcea and Wiebe (2010). docs/subjectivity.md has the results.

# Override one like this: python -m spacy project run all experiments/subjectivity --vars.data PATH
vars:
  # docs/subjectivity.md lists the files in this folder.
  data: ../../assets/data
  # How much of MPQA to translate. A quarter takes about 8 minutes on one core.
  share: 0.25

directories: [assets, metrics]

workflows:
  all: [mpqa, checkthat, untrained, translate, translations, parallel]

commands:
  - name: mpqa
    help: Cross-validate on MPQA by document, with and without abstaining
    script:
      - python ../../scripts/with_spaces.py run.py mpqa <${vars.data}> metrics/mpqa.json
    deps:
      - run.py
      - ${vars.data}/corpora/subjectivity
    outputs: [metrics/mpqa.json]

  - name: checkthat
    help: Train and score configs/subjectivity.cfg on CheckThat! in four languages
    script:
      - python ../../scripts/with_spaces.py run.py checkthat <${vars.data}> metrics/checkthat.json
    deps:
      - run.py
      - ${vars.data}/corpora/subjectivity
      - ../../configs/subjectivity.cfg
    outputs: [metrics/checkthat.json]

  - name: untrained
    help: Score the bundled model, TextBlob (pip install textblob) and the rules over clues
    script:
      - python ../../scripts/with_spaces.py run.py untrained <${vars.data}> metrics/untrained.json
    deps: [run.py, ../../spacy_polarity/lang/en/subjectivity.msgpack.gz]
    outputs: [metrics/untrained.json]

  - name: translate
    help: Translate MPQA into German, French and Romanian with t5-small
    script:
      - >-
        python ../../scripts/with_spaces.py translate.py
        <${vars.data}/corpora/subjectivity/mpqa.jsonl.gz> assets/mpqa-${vars.share}
        --share ${vars.share}
    deps:
      - ${vars.data}/corpora/subjectivity/mpqa.jsonl.gz
    outputs:
      - assets/mpqa-${vars.share}

  - name: translations
    help: Train on the 15 combinations of MPQA and its translations
    script:
      - >-
        python run.py languages assets/mpqa-${vars.share}/LANG.jsonl metrics/translations.json
        en de fr ro
    deps:
      - run.py
      - assets/mpqa-${vars.share}
    outputs: [metrics/translations.json]

  - name: parallel
    help: Train on the 63 combinations of six languages of M-ABSA, whose labels are polarity
    script:
      - >-
        python ../../scripts/with_spaces.py run.py languages
        <${vars.data}/corpora/parallel/LANG_train.jsonl.gz> metrics/parallel.json en ar de es fr pt
        --drop-missing
    deps:
      - run.py
      - ${vars.data}/corpora/parallel
    outputs: [metrics/parallel.json]
