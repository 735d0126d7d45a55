# A model-written bot that books trains.
recipe: default.v1
assistant_id: trains
language: en
pipeline:
- name: WhitespaceTokenizer
- name: RegexFeaturizer
- name: CountVectorsFeaturizer
- name: DIETClassifier
  epochs: 100
- name: RegexEntityExtractor
  use_lookup_tables: false
- name: DucklingEntityExtractor
  url: http://localhost:8001
  dimensions: [time, number, amount-of-money]
  locale: en_GB
  timezone: Europe/London
- name: EntitySynonymMapper
- name: ResponseSelector
  retrieval_intent: faq
- name: FallbackClassifier
  threshold: 0.5
  ambiguity_threshold: 0.1
policies:
- name: MemoizationPolicy
- name: RulePolicy
