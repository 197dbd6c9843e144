{# The rates that sensitive groups are compared on: {name in formulas: the metric of `rates_catalogue`}. #}
{% macro compared_rates() %}
  {{ return({'selection': 'predicted_positive_rate', 'recall': 'recall', 'fpr': 'false_positive_rate', 'ppv': 'precision', 'accuracy': 'accuracy'}) }}
{% endmacro %}


{# The inputs come from `rate_extremes` or, with a reference, from `with_reference_rates`. #}
{% macro fairness_metrics_catalogue(arguments={}) %}
  {% set is_signed, rates = arguments.get('reference') is not none, evalsql.rates_catalogue() %}
  {% set difference, ratio = ('{0}_own - {0}_reference', '{0}_own / nullif({0}_reference, 0)') if is_signed
      else ('{0}_highest - {0}_lowest', '{0}_lowest / nullif({0}_highest, 0)') %}
  {% set as_difference = {'range': [-1, 1]} if is_signed else {'range': [0, 1], 'better': 'lower'} %}
  {% set as_ratio = {'range': [0, none]} if is_signed else {'range': [0, 1], 'better': 'higher'} %}
  {% set gap = 'The highest {0} minus the lowest; with `reference`, the group\'s minus the reference\'s.' %}
  {% set quotient = 'The lowest {0} over the highest; with `reference`, the group\'s over the reference\'s.' %}
  {% set lacking = 'fewer than two sensitive groups have {0}, or all of the rows of one are missing; with a reference, it or the group has none' %}
  {% set by_zero = '; or the divisor is 0' %}

  {% set catalogue = {'smallest_group_n': {
      'title': 'Smallest group', 'about': 'The rows of the smallest sensitive group that was compared.',
      'formula': 'smallest_group_n', 'counts': 'rows', 'range': [0, none], 'default': true,
      'undefined': 'there is no sensitive group to compare, or the reference is absent'}} %}
  {% for name, aliases in {'selection_rate': ['predicted_positive_rate'], 'recall': none, 'false_positive_rate': none,
                           'precision': none, 'accuracy': none}.items() %}
    {% set entry = rates[aliases[0] if aliases else name] %}
    {% do catalogue.update({name: dict(evalsql.without_interval(entry), requires='reference',
        aliases=aliases or entry.get('aliases', []), default=loop.index <= 3)}) %}
  {% endfor %}

  {% for name, title, rate, words, rows, defaults in [
      ('demographic_parity', 'Demographic parity', 'selection', 'selection rate', 'rows', (true, true)),
      ('equal_opportunity', 'Equal opportunity', 'recall', 'recall', 'positives', (true, false)),
      ('false_positive_rate', 'False positive rate', 'fpr', 'false positive rate', 'negatives', (is_signed, false)),
      ('predictive_parity', 'Predictive parity', 'ppv', 'precision', 'positive predictions', (false, false)),
      ('accuracy', 'Accuracy', 'accuracy', 'accuracy', 'rows', (false, false))] %}
    {% do catalogue.update({
        name ~ '_difference': dict(as_difference, title=title ~ ' difference', about=gap.format(words),
            formula=difference.format(rate), undefined=lacking.format(rows), default=defaults[0]),
        name ~ '_ratio': dict(as_ratio, title=title ~ ' ratio', about=quotient.format(words),
            formula=ratio.format(rate), undefined=lacking.format(rows) ~ by_zero, default=defaults[1])}) %}
  {% endfor %}
  {% do catalogue.false_positive_rate_difference.update(about=catalogue.false_positive_rate_difference.about ~ ' A default only with `reference`.') %}
  {% do catalogue.demographic_parity_ratio.update(aliases=['disparate_impact']) %}

  {# A ratio is as far from 1 as its inverse is. #}
  {% set further = 'case when {0} >= {1} then {2} when {0} < {1} then {3} end' %}
  {% set opportunity, alarms = 'equal_opportunity_', 'false_positive_rate_' %}
  {% set nearness = 'case when {0}ratio > 1 then 1 / {0}ratio else {0}ratio end' if is_signed else '{0}ratio' %}
  {% do catalogue.update({
    'equalized_odds_difference': dict(as_difference, title='Equalized odds difference', default=true,
        about='Whichever of the differences in recall and in false positive rate is further from 0.',
        formula=further.format('abs(' ~ opportunity ~ 'difference)', 'abs(' ~ alarms ~ 'difference)', opportunity ~ 'difference', alarms ~ 'difference'),
        undefined='the difference in recall or in false positive rate is NULL'),
    'equalized_odds_ratio': dict(as_ratio, title='Equalized odds ratio',
        about='Whichever of the ratios of recall and of false positive rate is further from 1.',
        formula=further.format(nearness.format(alarms), nearness.format(opportunity), opportunity ~ 'ratio', alarms ~ 'ratio'),
        undefined='the ratio of recall or of false positive rate is NULL'),
    'hidden_groups': {
        'title': 'Hidden groups', 'about': 'How many sensitive groups `min_n` left out of the comparison.',
        'formula': 'hidden_groups', 'counts': 'rows', 'range': [0, none], 'default': arguments.get('min_n') is not none},
  }) %}
  {{ return(dict(catalogue, **evalsql.share_counted_catalogue())) }}
{% endmacro %}
