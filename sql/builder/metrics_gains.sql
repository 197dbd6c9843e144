{# Their inputs come from `gains_bins`. "So far" is this bin and those with higher scores, where tp and fp are. #}
{% macro built_gains_table_catalogue(arguments={}) %}
  {% set rates = evalsql.built_rates_catalogue() %}
  {% set prevalence = 'nullif(' ~ evalsql.built_formula(rates, 'prevalence') ~ ', 0)' %}
  {% set no_positives, no_rows, empty = 'no label is positive', 'no row is counted', 'the bin is empty' %}
  {% set catalogue = evalsql.built_bin_catalogue(['positives']) %}
  {% do catalogue.update({
    'lift': {
      'title': 'Lift', 'about': 'How many times more common positives are in the bin than in the whole group.',
      'formula': 'observed_rate / ' ~ prevalence,
      'range': [0, none], 'undefined': 'the bin is empty, or no label is positive', 'default': true},
    'gain': {
      'title': 'Gain', 'about': "The share of the group's positives that are in the bin.",
      'formula': 'positives / nullif(tp + fn, 0)', 'range': [0, 1], 'undefined': no_positives},
    'cumulative_gain': {
      'title': 'Cumulative gain', 'about': "The share of the group's positives in this bin and those above it.",
      'formula': evalsql.built_formula(rates, 'recall'), 'interval': rates.recall.interval,
      'better': 'higher', 'range': [0, 1], 'undefined': no_positives, 'default': true},
    'cumulative_lift': {
      'title': 'Cumulative lift', 'about': 'The lift of this bin and those above it together.',
      'formula': 'cumulative_rate / ' ~ prevalence,
      'better': 'higher', 'range': [0, none], 'undefined': no_positives, 'default': true},
    'cumulative_rate': {
      'title': 'Cumulative rate', 'about': 'The share of labels that are positive in this bin and those above it.',
      'formula': evalsql.built_formula(rates, 'precision'), 'interval': rates.precision.interval,
      'better': 'higher', 'range': [0, 1], 'undefined': no_rows},
    'cumulative_share': {
      'title': 'Cumulative share', 'about': "The share of the group's rows in this bin and those above it.",
      'formula': evalsql.built_formula(rates, 'predicted_positive_rate'), 'range': [0, 1], 'undefined': no_rows},
    'lowest_score': {
      'title': 'Lowest score', 'about': 'The threshold that flags this bin and those above it.',
      'formula': 'lowest_score', 'range': [none, none], 'undefined': empty},
    'highest_score': {
      'title': 'Highest score', 'about': 'The highest score in the bin.',
      'formula': 'highest_score', 'range': [none, none], 'undefined': empty},
  }) %}
  {{ return(catalogue) }}
{% endmacro %}
