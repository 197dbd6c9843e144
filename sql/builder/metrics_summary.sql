{# The binary `catalogue` with the bound on a binned ROC AUC. From bins, it withholds the calibration errors, whose own
   bins have other edges. #}
{% macro built_with_summary_entries(catalogue, arguments) %}
  {% set entries = dict(catalogue, roc_auc_max_error={
      'title': 'Bound on the error of ROC AUC', 'about': 'The exact ROC AUC is at most this far from the one found from score bins.',
      'formula': 'unordered_pairs / nullif(2 * total_positives * total_negatives, 0)',
      'range': [0, 0.5], 'undefined': 'the labels lack a class', 'default': true, 'requires': 'approximate'}) %}
  {% for name in ['ece', 'mce'] if name in entries and arguments.get('approximate') %}
    {% do entries.update({name: dict(entries[name], requires='each score, which approximate and summary do not keep')}) %}
  {% endfor %}
  {{ return(entries) }}
{% endmacro %}


{# A binned ROC AUC never comes without its bound. #}
{% macro built_choose_error_bound(report) %}
  {% set bound = {'name': 'roc_auc_max_error', 'metric': 'roc_auc_max_error'} %}
  {% do report.metrics.append(bound) if 'misordered_pairs' in report.needs and bound not in report.metrics %}
{% endmacro %}
