{# Metrics of any bin of scores. #}
{% macro bin_catalogue(defaults) %}
  {% set catalogue = {
    'positives': {
      'title': 'Positives', 'about': "The bin's positive labels.",
      'formula': 'positives', 'counts': 'mass', 'range': [0, none]},
    'negatives': {
      'title': 'Negatives', 'about': "The bin's negative labels.",
      'formula': 'negatives', 'counts': 'mass', 'range': [0, none]},
    'observed_rate': {
      'title': 'Observed rate', 'about': "The share of the bin's labels that are positive.", 'aliases': ['response_rate'],
      'formula': 'positives / nullif(positives + negatives, 0)', 'interval': evalsql.wilson_interval(['positives', 'negatives']),
      'range': [0, 1], 'undefined': 'the bin is empty'},
  } %}
  {% for name in defaults %}
    {% do catalogue[name].update(default=true) %}
  {% endfor %}
  {{ return(catalogue) }}
{% endmacro %}


{% macro calibration_curve_catalogue(arguments={}) %}
  {% set catalogue = {
    'mean_score': {
      'title': 'Mean score', 'about': 'The rate of positives that the scores in the bin promise.',
      'formula': 'score_sum / nullif(positives + negatives, 0)', 'range': [0, 1], 'undefined': 'the bin is empty', 'default': true},
  } %}
  {% do catalogue.update(evalsql.bin_catalogue(['observed_rate'])) %}
  {% do catalogue.update(gap={
      'title': 'Calibration gap', 'about': 'The mean score minus the observed rate; above 0, the scores are too high.',
      'formula': 'mean_score - observed_rate', 'range': [-1, 1], 'undefined': 'the bin is empty'}) %}
  {{ return(catalogue) }}
{% endmacro %}


{# Their inputs come from `counts_with_gaps`, beside total_positives, total_negatives and are_probabilities. #}
{% macro calibration_errors_catalogue(requires='score') %}
  {% set not_probabilities = 'a score lies outside 0 to 1, or no row is counted' %}
  {{ return({
    'ece': {
      'title': 'Expected calibration error', 'aliases': ['expected_calibration_error'],
      'about': "The gap between a bin's mean score and its observed rate, averaged over the rows.",
      'formula': 'case when are_probabilities then bin_gap_sum / nullif(total_positives + total_negatives, 0) end',
      'better': 'lower', 'range': [0, 1], 'undefined': not_probabilities, 'requires': requires},
    'mce': {
      'title': 'Maximum calibration error', 'aliases': ['maximum_calibration_error'],
      'about': "The widest gap between a bin's mean score and its observed rate.",
      'formula': 'case when are_probabilities then widest_bin_gap end',
      'better': 'lower', 'range': [0, 1], 'undefined': not_probabilities, 'requires': requires},
  }) }}
{% endmacro %}
