#!/bin/bash
# Every command and costly option, at a small size, the usual one and ten times that. Part of ./run.
# shellcheck disable=SC2154

# For the analysis that was just measured: what `recna check` expects of it, as shares of its core time and its memory.
estimated_shares() {
  [[ $1 =~ ^recna\ (gistic|kcsmart|run)\ (.*) ]] || return 0
  local method=--method=${BASH_REMATCH[1]}
  sh -c "recna check ${method/--method=run/} ${BASH_REMATCH[2]}" 2>log | awk -v seconds="$core_seconds" -v mb="$megabytes" '
    /would need about/ {
      sub(/.*about /, "")
      printf "%.1f, %.1f", ($3 ~ /^\(/ ? substr($3, 2) : 3600 * $1) / seconds, $(NF - 3) * ($(NF - 2) == "GB" ? 1000 : 1) / mb
    }'
}

# row NAME INPUTS COMMAND: `INPUTS SIZE` sets `input`, and `values` for a matrix; the command has @ for the input.
row() {
  wanted "$1" || return 0
  local size times=() memory=() floors=() estimates=()
  for size in 0 1 2; do
    values=0
    "$2" "$size"
    measure "${3//@/$input}"
    times+=("$seconds") memory+=("$megabytes")
    estimates+=("$(estimated_shares "${3//@/$input}")")
    rm -rf written && mkdir -p out && mv out written
    [[ -f $input ]] || input+=/results.h5
    measure "gzip -dcf $input >/dev/null && cp -r written out && sync -f out"
    floors+=("$(calculate %.3f "$seconds + 0.07e-9 * $values * 1000 / $(nproc)")")
  done
  printf '| %s | %.2f | %.2f | %.2f | %s | %s | %s | %s | %s | %s | %s | %s |\n' "$1" "${times[@]}" "${memory[1]}" "${memory[2]}" \
    "$(calculate %.1f "${times[2]} / ${times[1]}")" "$(calculate %.1f "${memory[2]} / ${memory[1]}")" \
    "$(calculate %.1f "${times[1]} / ${floors[1]}")" "$(calculate %.1f "${times[2]} / ${floors[2]}")" "${estimates[@]:1}"
}

# 36, 516 and about 5,100 tumours.
tcga() {
  local cohorts=(CHOL LUAD 'BLCA CESC COAD HNSC KIRC LGG LIHC LUSC OV PRAD STAD')
  input=tcga$1.seg.gz
  need "$input" "cd data/tcga && for name in ${cohorts[$1]}; do cat \$name.seg.gz; done >$scratch/$input"
  groups_of "$input.groups" "$input"
}

finished() {
  tcga "$1"
  need "run$1" "recna gistic --seg $input $hg19 --no-report --out run$1"
  input=run$1
}

# made NAME USUAL OPTIONS SIZE: a simulated cohort of a tenth of the usual samples, of those, or of ten times as many.
made() {
  local samples=$(($2 * 10 ** $4 / 10))
  input=$samples-$1
  simulated "$input" "--samples $samples $3"
  if [[ $3 =~ --matrix.*--probes\ ([0-9]+) && $1 == *.h5 ]]; then values=$((samples * BASH_REMATCH[1])); fi
}
neuroblastoma() {
  input=data/sequencing/target_nbl_wgs_hg19.seg
  (($1 == 1)) || made nbl.seg 135 "--learn $input --genome hg19" "$1"
}
shattered() { made shattered.seg 100 '--segments 2500' "$1"; }
one_chromosome() { made one.seg 50 '--segments 2500 --chromosome 1' "$1"; }
matrix() { made even.h5 100 '--matrix --probes 100000' "$1"; }
uneven() { made uneven.h5 100 '--matrix --probes 100000 --uneven' "$1"; }
text_matrix() { made text.tsv 50 '--matrix --probes 100000' "$1"; }

dense_markers() {
  tcga "$1"
  need markers.txt "awk 'BEGIN { for (i = 0; i < 1800000; i++) print \"M\" i, int(i / 81819) + 1, i % 81819 * 3000 + 1 }' OFS='\t' >markers.txt"
}

gistic="recna gistic --seg @ $hg19"
kcsmart="recna kcsmart --seg @ --genome hg19"
printf '[both]\nsweep seed = 1, 2\n' >wide.ini

echo '| job | small, s | usual, s | tenfold, s | usual, MB | tenfold, MB | growth in time | in memory | usual ÷ floor | tenfold ÷ floor | check, usual | check, tenfold |'
echo '| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |'
row 'gistic' tcga "$gistic $bare"
row 'gistic, gdc preset' tcga "$gistic --preset gdc $bare"
row 'gistic, with figures and report' tcga "$gistic --out out"
row 'gistic, gistic1-low preset' tcga "$gistic --preset gistic1-low $bare"
row 'gistic, leaving 3 out' tcga "$gistic --boundary leave-out --leave-out 3 $bare"
row 'gistic, for IGV and cBioPortal' tcga "$gistic --igv --cbioportal $bare"
row 'gistic, 10 bootstrap replicates' tcga "$gistic --bootstrap 10 $bare"
row 'gistic, 1.8 million markers' dense_markers "$gistic --markers markers.txt --no-genome-check $bare"
row 'gistic, neuroblastoma genomes' neuroblastoma "$gistic $bare"
row 'gistic, 2,500 segments a sample' shattered "$gistic --max-segments 5000 $bare"
row 'gistic, all on one chromosome' one_chromosome "$gistic --max-segments 5000 $bare"
row 'gistic2, GeneGISTIC and arms' tcga "gistic2 -b out -seg @ ${hg19#-} -genegistic 1 -broad 1 -armpeel 1 --no-report"
row 'gistic under mpirun' tcga "$mpirun -np 2 $gistic $bare"
row 'kcsmart' tcga "$kcsmart $bare"
row 'kcsmart, with figures and report' tcga "$kcsmart --out out"
row 'kcsmart, two groups' tcga "$kcsmart --sample-table @.groups --groups group $bare"
row 'kcsmart, widths from 0.3 Mb, FDR' tcga "$kcsmart --widths 0.3,1,3,10 --correction fdr $bare"
row 'kcsmart, frequencies' tcga "$kcsmart --frequency $bare"
row 'kcsmart, 3 bootstrap replicates' tcga "$kcsmart --bootstrap 3 $bare"
row 'kcsmart, 2,500 segments a sample' shattered "$kcsmart $bare"
row 'kcsmart, 100,000 probes' matrix "recna kcsmart --cohort @ $bare"
row 'kcsmart, uneven probes, shuffle' uneven "recna kcsmart --cohort @ --null shuffle $bare"
row 'kcsmart under mpirun' matrix "$mpirun -np 2 recna kcsmart --cohort @ $bare"
row 'run, both methods twice' tcga "recna run wide.ini --seg @ $hg19 $bare"
row 'run under mpirun' tcga "$mpirun -np 2 recna run wide.ini --seg @ $hg19 $bare"
row 'check' tcga "recna check --seg @ $hg19"
row 'import, segments' tcga 'mkdir out && recna import --seg @ --genome hg19 --out out/cohort.h5'
row 'import, matrix' text_matrix 'mkdir out && recna import --matrix @ --genome hg19 --out out/cohort.h5'
row 'export' finished "recna export @/results.h5 $bare"
row 'follow-up' finished "recna follow-up @ --follow-up $bare"
row 'plot' finished 'mkdir out && recna plot @ MYC --out out/myc.pdf'
row 'simulate, learning from a cohort' tcga 'mkdir out && recna simulate --learn @ --genome hg19 --out out/cohort.seg'
row 'validate, 3 splits into halves' tcga "recna validate --seg @ --genome hg19 --experiments halves --effort 0.01 $bare"
