{# A clustering classifies pairs of rows as together or apart, so the pair metrics are binary rates. #}
{% macro clustering_metrics_catalogue(arguments={}) %}
  {% set rates = evalsql.rates_catalogue() %}
  {% set one_of_each = 'there is only one label and one cluster' %}
  {% set catalogue = {
    'adjusted_rand': {
      'title': 'Adjusted Rand index', 'about': 'Agreement on which pairs of rows belong together; 0 is chance.',
      'aliases': ['ari', 'adjusted_rand_score'], 'formula': evalsql.formula(rates, 'kappa'),
      'better': 'higher', 'range': [-1, 1], 'undefined': 'labels and clusters both keep all rows together, or all apart', 'default': true},
    'nmi': {
      'title': 'Normalised mutual information', 'about': 'Mutual information over the mean entropy of labels and clusters.',
      'aliases': ['normalized_mutual_info'], 'formula': '2 * mutual_information / nullif(label_entropy + cluster_entropy, 0)',
      'better': 'higher', 'range': [0, 1], 'undefined': one_of_each, 'default': true},
    'homogeneity': {
      'title': 'Homogeneity', 'about': 'How nearly each cluster holds one class alone.',
      'formula': 'mutual_information / nullif(label_entropy, 0)',
      'better': 'higher', 'range': [0, 1], 'undefined': 'there is only one label', 'default': true},
    'completeness': {
      'title': 'Completeness', 'about': 'How nearly each class lies in one cluster alone.',
      'formula': 'mutual_information / nullif(cluster_entropy, 0)',
      'better': 'higher', 'range': [0, 1], 'undefined': 'there is only one cluster', 'default': true},
    'v_measure': {
      'title': 'V-measure', 'about': 'The harmonic mean of homogeneity and completeness, which equals `nmi`.',
      'formula': 'nmi', 'better': 'higher', 'range': [0, 1], 'undefined': one_of_each, 'default': true},
    'rand_index': {
      'title': 'Rand index', 'about': 'The share of pairs of rows that labels and clusters both keep together or both keep apart.',
      'aliases': ['rand_score'], 'formula': evalsql.formula(rates, 'accuracy'),
      'better': 'higher', 'range': [0, 1], 'undefined': 'there are fewer than two rows'},
    'fowlkes_mallows': {
      'title': 'Fowlkes-Mallows index', 'about': 'The geometric mean of precision and recall over pairs of rows.',
      'formula': evalsql.formula(rates, 'fowlkes_mallows'),
      'better': 'higher', 'range': [0, 1], 'undefined': 'no two rows share a label, or none a cluster'},
    'mutual_information': {
      'title': 'Mutual information', 'about': 'How much a cluster tells of the label, in nats.',
      'aliases': ['mutual_info'], 'formula': 'case when shared_entropy < 0 then 0 else shared_entropy end',
      'better': 'higher', 'range': [0, none], 'undefined': 'no row is counted'},
    'purity': {
      'title': 'Purity', 'about': "The share of rows that have their cluster's most common label.",
      'formula': 'majority_mass / nullif(total_mass, 0)',
      'better': 'higher', 'range': [0, 1], 'undefined': 'no row is counted'},
  } %}
  {% do catalogue.update(evalsql.share_counted_catalogue()) %}
  {{ return(catalogue) }}
{% endmacro %}
