BEGIN TRANSACTION;
CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);
INSERT INTO "activities" VALUES('rf6dv0cx2w:3','rf6dv0cx2w','up',3,'optimizer',1.79909414881381368635e+09,'[]');
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
, proof TEXT, agent TEXT NOT NULL DEFAULT '', based_on TEXT, metrics TEXT NOT NULL DEFAULT '{}', metric_name TEXT NOT NULL DEFAULT '', unit TEXT NOT NULL DEFAULT '');
INSERT INTO "attempts" VALUES('rf9c51pg6h:0','rf9c51pg6h','wide',0,'baseline',1.79909414602345800395e+09,NULL,'0e1b881a46675dee5fa02ed7cd7689fd9a8f373b',1.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":1.0}','','');
INSERT INTO "attempts" VALUES('rf9c51pg6h:1','rf9c51pg6h','wide',1,'keep',1.79909414605213665962e+09,'0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','291cd62e3786ae53d81dfad9ea13f70b3035857d',2.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'b399bea411e963d9','proven','sh add.sh',NULL,'{"value":2.0}','','');
INSERT INTO "attempts" VALUES('rf9c51pg6h:2','rf9c51pg6h','wide',2,'keep',1.79909414629809117315e+09,'291cd62e3786ae53d81dfad9ea13f70b3035857d','a5af4fb9e8ed21bd1fedca6797354a8cdf9caade',3.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'8aa6d269eb28df9e','proven','sh add.sh',NULL,'{"value":3.0}','','');
INSERT INTO "attempts" VALUES('rf9c51pg6h:3','rf9c51pg6h','wide',3,'keep',1.79909414649879622455e+09,'a5af4fb9e8ed21bd1fedca6797354a8cdf9caade','ba464493dccdb98f714ee35d19f681780b65cdbc',4.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'75eaa051b76e415d','proven','sh add.sh',NULL,'{"value":4.0}','','');
INSERT INTO "attempts" VALUES('rf6dv0cx2w:0','rf6dv0cx2w','up',0,'baseline',1.79909414865635871889e+09,NULL,'0e1b881a46675dee5fa02ed7cd7689fd9a8f373b',10.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":10.0}','','');
INSERT INTO "attempts" VALUES('rf6dv0cx2w:1','rf6dv0cx2w','up',1,'keep',1.79909414866311025615e+09,'0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','f50da80fabcede6ae4c5c0b90d11fbee864767ac',11.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'17f6470b597db90d','proven','sh climb.sh',NULL,'{"value":11.0}','','');
INSERT INTO "attempts" VALUES('rf6dv0cx2w:2','rf6dv0cx2w','up',2,'keep',1.79909414874887299542e+09,'f50da80fabcede6ae4c5c0b90d11fbee864767ac','81edebec58a4129d62df79f399a22ee1479cbc17',12.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'f232bdf2080f0011','proven','sh climb.sh',NULL,'{"value":12.0}','','');
INSERT INTO "attempts" VALUES('rf6dv0cx2w:3','rf6dv0cx2w','up',3,'running',1.79909414881346464156e+09,NULL,NULL,NULL,NULL,'','','','',NULL,0,'',NULL,'sh climb.sh',NULL,'{}','','');
CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
, id TEXT NOT NULL DEFAULT '', running INTEGER NOT NULL DEFAULT 0);
INSERT INTO "calls" VALUES('r4tmqe7ymg','tidy','task','echo tidy > shelf; echo Tidy the shelf','command',1.799094144668245554e+09,4.63665089991991408169e-02,175,3,0,NULL,1,'c4x8n66k3d',0);
INSERT INTO "calls" VALUES('rsndq5jmmv','scan','task','sh scan.sh','command',1.79909414486928153037e+09,6.85785400128224864602e-03,0,0,0,0.01,0,'cdv6c7recb',0);
INSERT INTO "calls" VALUES('r833jwg5vb','score','judge','sh judge.sh','command',1.79909414493687272069e+09,3.68103079999855253845e-02,389,10,0,NULL,1,'ce9ftmm4b8',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','analyst','sed -i ''s/the news first/the filings first/'' scan.md; echo ''Search the filings''; echo ''They are fuller.''','command',1.79909414518451762194e+09,1.12964750998798990622e-01,468,9,0,NULL,1,'ch52cr3yf6',0);
INSERT INTO "calls" VALUES('r246b368j3','listen','judge','sh listen.sh','command',1.7990941452182509899e+09,0.138819246996718,545,25,0,NULL,1,'crqgtkq7pa',0);
INSERT INTO "calls" VALUES('r9084yf6cf','polish','enhancer','echo Be kind. >> skill.md; echo docs: Ask for kindness','command',1.79909414522042679787e+09,1.49578454998845700174e-01,270,5,0,NULL,1,'cy5qsnp153',0);
INSERT INTO "calls" VALUES('rtv2vyjtqs','faults','triager','echo Probably a leak.','command',1.7990941452353851795e+09,1.23936430001776898279e-01,64,4,0,NULL,1,'cac315ch15',0);
INSERT INTO "calls" VALUES('r246b368j3','listen','judge','sh listen.sh','command',1.79909414541470909125e+09,1.03224317997955949977e-01,562,25,0,NULL,1,'cxvx8d7qzd',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','sh answer.sh','command',1.79909414553821253774e+09,7.56063099979655817151e-02,119,0,0,NULL,1,'cv111v0pm1',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','echo No','command',1.79909414555475783347e+09,7.7193188000819645822e-02,119,0,0,NULL,1,'cw5yp30wfz',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','echo No','command',1.79909414552807545659e+09,1.84142316000361461192e-01,119,0,0,NULL,1,'ce8c8fzn2z',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414559292054171e+09,1.8036650000067311339e-01,10,0,0,NULL,1,'cc8sdh83fs',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.799094145637983799e+09,1.42744672000844730064e-01,11,0,0,NULL,1,'cvncefc0x8',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','sh answer.sh','command',1.79909414551159787176e+09,2.59591343001375207677e-01,119,0,0,NULL,1,'cvjq599bzm',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414566839432714e+09,1.64080353999452199786e-01,0,0,0,0.01,0,'cg4jpszd5n',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414562522172926e+09,2.08462724000128218904e-01,11,0,0,NULL,1,'cd82gpadep',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414564718270297e+09,1.96403578000172274187e-01,10,0,0,NULL,1,'c48wya8411',0);
INSERT INTO "calls" VALUES('rwg9wf7pzg','retro','analyst','echo Nothing to change','command',1.79909414571228313444e+09,1.54220738000731216743e-01,454,4,0,NULL,1,'c4k2at0c19',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','echo No','command',1.79909414585235095029e+09,1.94265650025045033544e-02,119,0,0,NULL,1,'cvd802dfdr',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','sh answer.sh','command',1.79909414584224033352e+09,2.96954609984823036938e-02,119,0,0,NULL,1,'cj8k8atg8m',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','echo No','command',1.79909414584930109977e+09,3.16958000003069173544e-02,119,0,0,NULL,1,'cj1ayvs8wf',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414588557791704e+09,7.71161699958611279726e-03,11,0,0,NULL,1,'cq9y0e2rxf',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414588342237472e+09,3.41056780016515403985e-02,10,0,0,NULL,1,'cd2gz9r4ha',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414592025423051e+09,2.34072359999117907136e-02,11,0,0,NULL,1,'cr4md9zycf',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414592803168289e+09,2.76213729994196910411e-02,10,0,0,NULL,1,'cjnxyne03s',0);
INSERT INTO "calls" VALUES('rz0vp1wrgn','cheaper','task','sh answer.sh','command',1.79909414588364291193e+09,7.21936810004990547895e-02,119,0,0,NULL,1,'cw4067wgcr',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414593010663985e+09,2.57953890031785704195e-02,0,0,0,0.01,0,'cj7my0t5dj',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.799094145988761425e+09,8.39271519980684388428e-02,284,19,0,NULL,1,'c1hytm2xdw',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','mutator','sh mutate.sh','command',1.799094145996505022e+09,8.74356040003476664423e-02,309,2,0,NULL,1,'cwas6z5dcq',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','mutator','sh mutate.sh','command',1.79909414599962806701e+09,9.0316251000331249088e-02,309,2,0,NULL,1,'c7bv3r7z5y',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414607814455034e+09,0.0623437450012716,0,0,0,0.01,0,'cdcn0cw86x',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414613922452922e+09,1.23307659996498841792e-02,14,0,0,NULL,1,'c3hxhyxn9e',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.799094146134606123e+09,2.01021619977836962789e-02,14,2,0,NULL,1,'c8dg2xteeg',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414613539838786e+09,2.56848989993159193545e-02,14,2,0,NULL,1,'czd5bxrrm0',0);
INSERT INTO "calls" VALUES('rf9c51pg6h','wide','optimizer','sh add.sh','command',1.79909414606646752363e+09,1.00893891998566687107e-01,660,2,0,NULL,1,'cz8bbbjqac',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414616289806371e+09,1.59937489988806191831e-02,0,0,0,0.01,0,'cm9g17677s',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414616825127607e+09,1.46318070001143496483e-02,14,2,0,NULL,1,'c2twk154k8',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414617136335368e+09,1.31773639986931812018e-02,14,2,0,NULL,1,'cpxy8n8fr0',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414618947076794e+09,8.29289399916888214647e-03,14,0,0,NULL,1,'cw10q2t3ef',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414618650269511e+09,1.53456469997763633728e-02,14,0,0,NULL,1,'crgx958a3j',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414619492721561e+09,1.41891779967409092932e-02,14,0,0,NULL,1,'chzn6hfzr0',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414620471620567e+09,1.36913999995158519595e-02,14,0,0,NULL,1,'cws1mtg12t',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414619859194753e+09,2.10138959992036689072e-02,11,0,0,NULL,1,'c2waykwjsy',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414623028516772e+09,1.60077450018434319645e-02,12,2,0,NULL,1,'c1rzkbq5ec',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414625357651704e+09,1.06841960005112923681e-02,12,2,0,NULL,1,'cqzdk80n3r',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.79909414620007729532e+09,0.0722325689966965,284,19,0,NULL,1,'cz8wdazwm2',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414626701784131e+09,9.36244900003657676279e-03,12,2,0,NULL,1,'cx02matvfz',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.7990941462836303711e+09,2.37374239986820612102e-02,12,0,0,NULL,1,'cj199xvshz',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414628548955912e+09,0.0400262240000302,12,0,0,NULL,1,'cv3qn8ma0x',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414628282880786e+09,0.0440276619992801,12,0,0,NULL,1,'c52tpbkzdj',0);
INSERT INTO "calls" VALUES('rf9c51pg6h','wide','optimizer','sh add.sh','command',1.79909414632209849358e+09,1.1522084998432546854e-02,683,2,0,NULL,1,'ctz4kz8pxx',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414630314826969e+09,3.3784625000407686457e-02,12,0,0,NULL,1,'cc9q969rf3',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414634118485455e+09,2.11273310014803428202e-02,13,0,0,NULL,1,'chrycwc2pd',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.7990941463459122181e+09,2.0687964999524410814e-02,12,0,0,NULL,1,'cev6pnrd8x',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414634654259675e+09,2.10511270015558693557e-02,11,0,0,NULL,1,'cswgh0ckxx',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414635067796709e+09,2.10027060020365752279e-02,14,0,0,NULL,1,'c4npgebxvh',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414627903413777e+09,9.74817030000849626958e-02,0,0,0,0.01,0,'cah8d6mzmb',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.7990941463720180988e+09,2.26115189980191644281e-02,12,0,0,NULL,1,'cw7enwjc5b',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414637978434564e+09,1.92348989985475782305e-02,11,0,0,NULL,1,'c0q4q187zm',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414638191676141e+09,2.15648439989308826625e-02,14,0,0,NULL,1,'c41ch9qmf7',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.7990941463934345245e+09,1.70862479972129222005e-02,13,0,0,NULL,1,'ct8ysvhpgp',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414641195034975e+09,1.20533070003148168325e-02,0,0,0,0.01,0,'csxte8d4q3',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414641678023333e+09,9.00891099809086881577e-03,12,0,0,NULL,1,'ca2334s8sg',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414642076802247e+09,1.03436630015494301915e-02,14,0,0,NULL,1,'cbz3ve2gcs',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414644464659693e+09,1.24724369998148176819e-02,12,2,0,NULL,1,'ch93zps7k0',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1799094146.43987,2.47053230013989377766e-02,12,0,0,NULL,1,'c2c4ey4kmy',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1799094146.47051,1.07602739990397822111e-02,10,0,0,NULL,1,'caw3v4dgrh',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414646961975095e+09,1.29432550020283088088e-02,10,0,0,NULL,1,'csr306c9ed',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414648586845394e+09,1.11394249979639425873e-02,10,0,0,NULL,1,'cn0kzbv2r8',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414648508977885e+09,1.76694490000954829156e-02,10,0,0,NULL,1,'c6asrkxvsj',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1799094146.49121,1.23633939983847085386e-02,10,0,0,NULL,1,'ce3qjk7w5e',0);
INSERT INTO "calls" VALUES('rf9c51pg6h','wide','optimizer','sh add.sh','command',1.79909414650800681114e+09,9.15823499963153153657e-03,700,2,0,NULL,1,'cjc2nwhmz4',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.7990941464408185482e+09,0.0824797729983402,284,19,0,NULL,1,'cx5wt9b8p2',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414652846240999e+09,5.79544979991624131798e-02,0,0,0,0.01,0,'c49ycedswb',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414659545850755e+09,1.05486880020180251449e-02,10,0,0,NULL,1,'c7t7c066s5',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414660221338277e+09,1.24500339989026542752e-02,14,0,0,NULL,1,'chedxexy5f',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414661143326761e+09,1.55597970006056129932e-02,10,0,0,NULL,1,'cdzg6bervp',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414661536455146e+09,1.27588040013506542891e-02,0,0,0,0.01,0,'cvar3746fm',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414661140704149e+09,1.6613658997812308371e-02,14,2,0,NULL,1,'cg8h2sd915',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414663765096662e+09,4.10778469995420891791e-02,13,0,0,NULL,1,'c96s2gjrn4',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414663856935499e+09,4.21187090032617561519e-02,10,0,0,NULL,1,'cae1zqgxwf',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414664728546139e+09,3.53001049988961312919e-02,13,0,0,NULL,1,'cfhx7znh63',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414664152860646e+09,4.62584839988267049193e-02,10,0,0,NULL,1,'cds1vzs6pk',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414670373654361e+09,1.93137109999952372163e-02,14,0,0,NULL,1,'cp7t2crxb8',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414670691895484e+09,1.59527729992987588047e-02,11,0,0,NULL,1,'cyj2bkevkf',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414670988869662e+09,1.80818779990659095346e-02,14,2,0,NULL,1,'c8j1hdzd7c',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414671056866645e+09,1.84357910002290736883e-02,10,0,0,NULL,1,'ccfx9fq5rm',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414673598790166e+09,2.08752949984045699238e-02,13,0,0,NULL,1,'ce07gbrp34',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414674979400636e+09,1.22177930024918168783e-02,14,0,0,NULL,1,'cvgfc4sp02',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414674677515027e+09,1.564783899812027812e-02,10,0,0,NULL,1,'cye2nymbqr',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414674448561669e+09,2.03185649988881777971e-02,10,0,0,NULL,1,'ckvnp09e01',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.79909414667957639694e+09,8.88833940007316414266e-02,284,19,0,NULL,1,'cbqskknctg',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414677362442013e+09,1.33215140012907795608e-02,10,0,0,NULL,1,'cy1p22909y',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414678170418737e+09,1.01448209970840252935e-02,14,0,0,NULL,1,'c9pbfqnqmw',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414678871297835e+09,2.46972350032592657953e-02,14,0,0,NULL,1,'ctk0pr3v8k',0);
INSERT INTO "calls" VALUES('rvexc54gfd','breed','answer','sh answer.sh','command',1.79909414678758025176e+09,2.73575390019686892628e-02,11,0,0,NULL,1,'cz0w7958h7',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414678802394866e+09,0.0622762840030191,0,0,0,0.01,0,'c9ykbkf6sk',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414686203265191e+09,5.48490499932086095213e-03,0,0,0,0.01,0,'cyj7te1fg7',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.79909414687531948092e+09,3.4890187998826149851e-02,284,19,0,NULL,1,'cz5hgygth1',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1799094146.91409,3.1037967997690429911e-02,0,0,0,0.01,0,'cj4recrtqz',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','task','sh scan.sh','command',1.79909414695373320574e+09,5.57684800151037052273e-03,0,0,0,0.01,0,'c64bg8jknj',0);
INSERT INTO "calls" VALUES('rk0x6xxxxb','amend','judge','sh judge.sh','command',1.79909414696682882313e+09,3.21003779972670599818e-02,284,19,0,NULL,1,'cwjnws9br9',0);
INSERT INTO "calls" VALUES('rf6dv0cx2w','up','optimizer','sh climb.sh','command',1.79909414866876983638e+09,2.84961319994181394577e-02,656,0,0,NULL,1,'cdz2j09fc4',0);
INSERT INTO "calls" VALUES('rf6dv0cx2w','up','optimizer','sh climb.sh','command',1.79909414875383496289e+09,4.78170100177521817386e-03,677,0,0,NULL,1,'ccz8267fvf',0);
INSERT INTO "calls" VALUES('rf6dv0cx2w','up','optimizer','sh climb.sh','sh climb.sh',1.79909414881860399244e+09,3.97599796997383236885e-06,692,0,0,NULL,1,'c71vqhabzr',1);
CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);
INSERT INTO "chains" VALUES('rw69pqdc3z','["make","read"]','["rcs1r8d7fn"]',0,0);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);
INSERT INTO "days" VALUES('2027-01-04',1.29999999999999976685e-01,91,10550);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "diffs" VALUES('p09ddc8cd33b','diff --git a/shelf b/shelf
new file mode 100644
index 0000000..8c96216
--- /dev/null
+++ b/shelf
@@ -0,0 +1 @@
+tidy
');
INSERT INTO "diffs" VALUES('p83261786e22','the disk is full

Seen 1 time.

```
1 in app.log
```

## One of them

```
ERROR the disk is full
```

## Analysis, by a model

Probably a leak.

<!-- jumar:8b3bd1eec0350bbb -->
');
INSERT INTO "diffs" VALUES('p794705851b9','diff --git a/file b/file
new file mode 100644
index 0000000..c5f1b8e
--- /dev/null
+++ b/file
@@ -0,0 +1 @@
+made
');
INSERT INTO "diffs" VALUES('p1cc5e56038a','diff --git a/note b/note
new file mode 100644
index 0000000..0cfbf08
--- /dev/null
+++ b/note
@@ -0,0 +1 @@
+2
');
INSERT INTO "diffs" VALUES('p6e7a96d0942','diff --git a/skill.md b/skill.md
index 069d08d..f6dfbd4 100644
--- a/skill.md
+++ b/skill.md
@@ -1 +1,2 @@
 Be brief.
+Be kind.
');
INSERT INTO "diffs" VALUES('pf8fd756e8c9','diff --git a/parts/1 b/parts/1
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/1
@@ -0,0 +1 @@
+1
diff --git a/parts/2 b/parts/2
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/2
@@ -0,0 +1 @@
+1
diff --git a/parts/3 b/parts/3
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/3
@@ -0,0 +1 @@
+1
');
INSERT INTO "diffs" VALUES('p47634413eee','diff --git a/prompt.md b/prompt.md
index ed8ba30..00dab96 100644
--- a/prompt.md
+++ b/prompt.md
@@ -1 +1,2 @@
 Answer.
+Mind clocks.
');
INSERT INTO "diffs" VALUES('p8eec5173f9c','diff --git a/scan.md b/scan.md
index 10595c7..ee5870d 100644
--- a/scan.md
+++ b/scan.md
@@ -5,7 +5,7 @@ Read this first.
 Track the 5 main competitors, as [the list] names them.
 
 ## Strategies
-- Search the news first.
+- Search the filings first.
 - Keep it short.
 
 ## Constraints
');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
    scores TEXT NOT NULL, lowest REAL NOT NULL, notes TEXT NOT NULL, breaches TEXT NOT NULL, evaluator TEXT NOT NULL,
    criteria TEXT NOT NULL, judge TEXT NOT NULL, directives TEXT NOT NULL, program TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'import', written REAL NOT NULL DEFAULT 0, weak TEXT NOT NULL DEFAULT '[]', quotes TEXT NOT NULL DEFAULT '{}', work TEXT NOT NULL DEFAULT '', shifts TEXT NOT NULL DEFAULT '{}', authors TEXT NOT NULL DEFAULT '{}', judges TEXT NOT NULL DEFAULT '{}');
INSERT INTO "evaluations" VALUES('ec450d082737f6f8','scout','day-29',1796588484.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c8157fdb24499dc4','scout','day-28',1796674884.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('3e4baaeecf1610d1','scout','day-27',1796761284.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('f89e5ce8c4684378','scout','day-26',1796847684.446,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('ede20039bdd960f4','scout','day-25',1796934084.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('de079c898e877669','scout','day-24',1797020484.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4f20e374c4aef03c','scout','day-23',1797106884.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('900827c112176a08','scout','day-22',1797193284.446,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('143c7dd44333a149','scout','day-21',1797279684.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('b9fb874777d48ed5','scout','day-20',1797366084.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('805f8942e70c49d4','scout','day-19',1797452484.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e91b9b132a2c1ce6','scout','day-18',1797538884.446,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4d983c8394eafc29','scout','day-17',1797625284.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('488ef0505aff56c9','scout','day-16',1797711684.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e1acafc5e369fd92','scout','day-15',1797798084.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4bb9f392008dcd11','scout','day-14',1797884484.446,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('745df6578ffea3b0','scout','day-13',1797970884.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('cab3fa9de667c5fb','scout','day-12',1798057284.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c0aee0ad717b6aee','scout','day-11',1798143684.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('66bf67c62b6fecc8','scout','day-10',1798230084.446,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('2b42f8cf6841d6a5','scout','day-9',1798316484.446,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('9be4ef08cb7b0bb7','scout','day-8',1798402884.446,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('04add44c12455bcc','scout','day-7',1798489284.446,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('6834afcc8f4e754f','scout','day-6',1798575684.446,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c32fb0771e48bad3','scout','day-5',1798662084.446,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('5d8d0dad48122277','scout','day-4',1798748484.446,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('af0a95a58ada5f0e','scout','day-3',1798834884.446,'','{"Coverage":0.61,"Depth":0.8}',0.61,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('98d4a4d4b2cbc840','scout','day-2',1798921284.446,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('2dd9871b614129d8','scout','day-1',1799007684.446,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('b344a49beac8f4ff','scout','day0',1799094084.446,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e6a4af5785e500e4','chats','rcbbb11d1176',1799007744.416,'finished','{"Right first time":0.92,"Project knowledge":0.92,"Verification":0.92,"Scope":0.92}',0.92,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799094145.367,'[]','{}','1799007745.416','{}','{}','{}');
INSERT INTO "evaluations" VALUES('93d02e03f9c6dd02','chats','rf962f09867c',1799007744.416,'finished','{"Right first time":0.2,"Project knowledge":0.2,"Verification":0.2,"Scope":0.2}',0.2,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799094145.534,'[]','{}','1799007747.416','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4bf5f0d517091bab','scan','rsndq5jmmv',1799094144.858,'finished','{"Coverage":0.3,"Depth":1.0}',0.3,'operator: Acme is there.','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799094144.974,'[]','{}','1799094144.8835044','{}','{"Coverage":"operator"}','{}');
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1.79909414444437384603e+09,'project.trusted','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(2,1.7990941444455618858e+09,'engine.started','{"pid":15940}');
INSERT INTO "events" VALUES(3,1.79909414456909465792e+09,'config.read','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(4,1.79909414457486701013e+09,'run.queued','{"run":"r4tmqe7ymg","workflow":"tidy","trigger":"operator"}');
INSERT INTO "events" VALUES(5,1.79909414459630179403e+09,'run.started','{"run":"r4tmqe7ymg","workflow":"tidy"}');
INSERT INTO "events" VALUES(6,1.79909414460778951643e+09,'run.note','{"run":"r4tmqe7ymg","workflow":"tidy","text":"Track research, with prompts/r1.md."}');
INSERT INTO "events" VALUES(7,1.79909414473941421512e+09,'proposal.pending','{"proposal":"p09ddc8cd33b","run":"r4tmqe7ymg","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(8,1.79909414474445176123e+09,'ticket.recorded','{"ticket":"thxvytfc6t","outcome":"success"}');
INSERT INTO "events" VALUES(9,1.79909414474541616436e+09,'run.finished','{"run":"r4tmqe7ymg","workflow":"tidy","stopped":"","text":""}');
INSERT INTO "events" VALUES(10,1.79909414480339050292e+09,'proposal.applied','{"proposal":"p09ddc8cd33b","run":"r4tmqe7ymg","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(11,1.79909414485723137856e+09,'run.queued','{"run":"rsndq5jmmv","workflow":"scan","trigger":"operator"}');
INSERT INTO "events" VALUES(12,1.79909414485789394375e+09,'run.started','{"run":"rsndq5jmmv","workflow":"scan"}');
INSERT INTO "events" VALUES(13,1.79909414488362932212e+09,'run.finished','{"run":"rsndq5jmmv","workflow":"scan","stopped":"","text":""}');
INSERT INTO "events" VALUES(14,1.79909414488401937486e+09,'run.queued','{"run":"r833jwg5vb","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(15,1.7990941449011204243e+09,'run.started','{"run":"r833jwg5vb","workflow":"score"}');
INSERT INTO "events" VALUES(16,1.79909414497492885589e+09,'run.scored','{"run":"r833jwg5vb","workflow":"score","of":"scan","subject":"rsndq5jmmv","scores":{"Coverage":0.2,"Depth":1.0}}');
INSERT INTO "events" VALUES(17,1.79909414497526645663e+09,'run.finished','{"run":"r833jwg5vb","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(18,1.79909414499008536332e+09,'run.queued','{"run":"rnz4zv40kf","workflow":"chats","trigger":"operator"}');
INSERT INTO "events" VALUES(19,1.79909414499023556708e+09,'run.queued','{"run":"r143vqygh6","workflow":"note","trigger":"operator"}');
INSERT INTO "events" VALUES(20,1.79909414499035358436e+09,'run.queued','{"run":"rf9c51pg6h","workflow":"wide","trigger":"operator"}');
INSERT INTO "events" VALUES(21,1.79909414499046421045e+09,'run.queued','{"run":"rvexc54gfd","workflow":"breed","trigger":"operator"}');
INSERT INTO "events" VALUES(22,1.79909414499058437344e+09,'run.queued','{"run":"rk0x6xxxxb","workflow":"amend","trigger":"operator"}');
INSERT INTO "events" VALUES(23,1.79909414499071121209e+09,'run.queued','{"run":"rz0vp1wrgn","workflow":"cheaper","trigger":"operator"}');
INSERT INTO "events" VALUES(24,1.79909414499081873892e+09,'run.queued','{"run":"rwg9wf7pzg","workflow":"retro","trigger":"operator"}');
INSERT INTO "events" VALUES(25,1.79909414499093174935e+09,'run.queued','{"run":"rtv2vyjtqs","workflow":"faults","trigger":"operator"}');
INSERT INTO "events" VALUES(26,1.79909414499103641506e+09,'run.queued','{"run":"r9084yf6cf","workflow":"polish","trigger":"operator"}');
INSERT INTO "events" VALUES(27,1.799094144995691061e+09,'run.queued','{"run":"rw69pqdc3z","workflow":"both","trigger":"operator"}');
INSERT INTO "events" VALUES(28,1.7990941449962968826e+09,'run.started','{"run":"rnz4zv40kf","workflow":"chats"}');
INSERT INTO "events" VALUES(29,1.79909414499899220464e+09,'run.started','{"run":"r143vqygh6","workflow":"note"}');
INSERT INTO "events" VALUES(30,1.79909414500729227066e+09,'run.started','{"run":"rf9c51pg6h","workflow":"wide"}');
INSERT INTO "events" VALUES(31,1.79909414502167272565e+09,'run.started','{"run":"rvexc54gfd","workflow":"breed"}');
INSERT INTO "events" VALUES(32,1.7990941450265173912e+09,'run.started','{"run":"rk0x6xxxxb","workflow":"amend"}');
INSERT INTO "events" VALUES(33,1.79909414505276560782e+09,'run.started','{"run":"rz0vp1wrgn","workflow":"cheaper"}');
INSERT INTO "events" VALUES(34,1.79909414506067514422e+09,'run.started','{"run":"rwg9wf7pzg","workflow":"retro"}');
INSERT INTO "events" VALUES(35,1.79909414509210801129e+09,'run.started','{"run":"rtv2vyjtqs","workflow":"faults"}');
INSERT INTO "events" VALUES(36,1.79909414511831784247e+09,'run.started','{"run":"r9084yf6cf","workflow":"polish"}');
INSERT INTO "events" VALUES(37,1.79909414512151575086e+09,'run.started','{"run":"rw69pqdc3z","workflow":"both"}');
INSERT INTO "events" VALUES(38,1.79909414512193107605e+09,'run.queued','{"run":"rcs1r8d7fn","workflow":"make","trigger":"chain"}');
INSERT INTO "events" VALUES(39,1.79909414512230467794e+09,'run.started','{"run":"rcs1r8d7fn","workflow":"make"}');
INSERT INTO "events" VALUES(40,1.79909414514188241958e+09,'run.finished','{"run":"rnz4zv40kf","workflow":"chats","stopped":"","text":""}');
INSERT INTO "events" VALUES(41,1.79909414514223146442e+09,'run.queued','{"run":"r246b368j3","workflow":"listen","trigger":"after"}');
INSERT INTO "events" VALUES(42,1.79909414515609598159e+09,'run.note','{"run":"rvexc54gfd","workflow":"breed","text":"It has 24 fixtures: 14 open and 10 sealed."}');
INSERT INTO "events" VALUES(43,1.79909414515767788881e+09,'run.started','{"run":"r246b368j3","workflow":"listen"}');
INSERT INTO "events" VALUES(44,1.79909414519704604143e+09,'run.note','{"run":"rvexc54gfd","workflow":"breed","text":"sh answer.sh gets a variant as the system prompt, and then the input."}');
INSERT INTO "events" VALUES(45,1.79909414519718146327e+09,'run.note','{"run":"rvexc54gfd","workflow":"breed","text":"max_calls = 1000 allows about 57 variants, and then the sealed test."}');
INSERT INTO "events" VALUES(46,1.79909414536737775804e+09,'run.scored','{"run":"r246b368j3","workflow":"listen","of":"chats","subject":"rcbbb11d1176","scores":{"Right first time":0.92,"Project knowledge":0.92,"Verification":0.92,"Scope":0.92}}');
INSERT INTO "events" VALUES(47,1.79909414539520788188e+09,'proposal.shadow','{"proposal":"p83261786e22","run":"rtv2vyjtqs","workflow":"faults","title":"the disk is full","reason":""}');
INSERT INTO "events" VALUES(48,1.79909414541230034834e+09,'run.finished','{"run":"rtv2vyjtqs","workflow":"faults","stopped":"","text":""}');
INSERT INTO "events" VALUES(49,1.79909414544904685019e+09,'proposal.pending','{"proposal":"p794705851b9","run":"rcs1r8d7fn","workflow":"make","title":"Edits by make","reason":""}');
INSERT INTO "events" VALUES(50,1.79909414548882102963e+09,'run.finished','{"run":"rcs1r8d7fn","workflow":"make","stopped":"","text":""}');
INSERT INTO "events" VALUES(51,1.79909414550568413733e+09,'run.waiting','{"run":"rw69pqdc3z","workflow":"both","text":"for the decision on p794705851b9","gate":"p794705851b9"}');
INSERT INTO "events" VALUES(52,1.79909414553520441057e+09,'run.scored','{"run":"r246b368j3","workflow":"listen","of":"chats","subject":"rf962f09867c","scores":{"Right first time":0.2,"Project knowledge":0.2,"Verification":0.2,"Scope":0.2}}');
INSERT INTO "events" VALUES(53,1.79909414553558015818e+09,'run.finished','{"run":"r246b368j3","workflow":"listen","stopped":"","text":""}');
INSERT INTO "events" VALUES(54,1.7990941456071958542e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Replaying scan under the old and the new text, in up to 8 pairs."}');
INSERT INTO "events" VALUES(55,1.79909414573762893672e+09,'proposal.pending','{"proposal":"p1cc5e56038a","run":"r143vqygh6","workflow":"note","title":"DONE","reason":""}');
INSERT INTO "events" VALUES(56,1.79909414579385614398e+09,'run.finished','{"run":"r143vqygh6","workflow":"note","stopped":"","text":""}');
INSERT INTO "events" VALUES(57,1.79909414585305762286e+09,'proposal.pending','{"proposal":"p6e7a96d0942","run":"r9084yf6cf","workflow":"polish","title":"docs: Ask for kindness","reason":""}');
INSERT INTO "events" VALUES(58,1.79909414586800622945e+09,'run.finished','{"run":"r9084yf6cf","workflow":"polish","stopped":"","text":""}');
INSERT INTO "events" VALUES(59,1.79909414594287633891e+09,'run.finished','{"run":"rwg9wf7pzg","workflow":"retro","stopped":"","text":""}');
INSERT INTO "events" VALUES(60,1.79909414597890567784e+09,'run.finished','{"run":"rz0vp1wrgn","workflow":"cheaper","stopped":"","text":""}');
INSERT INTO "events" VALUES(61,1.79909414602386593818e+09,'attempt.finished','{"run":"rf9c51pg6h","workflow":"wide","iteration":0,"status":"baseline","commit":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","metric":1.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(62,1.7990941460265171528e+09,'run.note','{"run":"rf9c51pg6h","workflow":"wide","text":"Forecast: up to 3 attempts (1 verify run each) in about 0.3s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(63,1.79909414605223417276e+09,'attempt.started','{"run":"rf9c51pg6h","workflow":"wide","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(64,1.79909414607340979578e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 1: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(65,1.79909414622738790512e+09,'run.note','{"run":"rvexc54gfd","workflow":"breed","text":"v3f72b7e61 won     Add a rule"}');
INSERT INTO "events" VALUES(66,1.79909414627276349066e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 2: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(67,1.79909414627509212491e+09,'attempt.finished','{"run":"rf9c51pg6h","workflow":"wide","iteration":1,"status":"keep","commit":"291cd62e3786ae53d81dfad9ea13f70b3035857d","metric":2.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(68,1.79909414629917955401e+09,'attempt.started','{"run":"rf9c51pg6h","workflow":"wide","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(69,1.79909414646898627287e+09,'attempt.finished','{"run":"rf9c51pg6h","workflow":"wide","iteration":2,"status":"keep","commit":"a5af4fb9e8ed21bd1fedca6797354a8cdf9caade","metric":3.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(70,1.79909414649891495705e+09,'attempt.started','{"run":"rf9c51pg6h","workflow":"wide","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(71,1799094146.5243,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 3: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(72,1.79909414660985684389e+09,'attempt.finished','{"run":"rf9c51pg6h","workflow":"wide","iteration":3,"status":"keep","commit":"ba464493dccdb98f714ee35d19f681780b65cdbc","metric":4.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(73,1.79909414677001929286e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 4: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(74,1.79909414677294468877e+09,'proposal.pending','{"proposal":"pf8fd756e8c9","run":"rf9c51pg6h","workflow":"wide","title":"Raise the count: 1 → 4","reason":""}');
INSERT INTO "events" VALUES(75,1.799094146807674408e+09,'run.finished','{"run":"rf9c51pg6h","workflow":"wide","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(76,1.79909414682695984843e+09,'proposal.pending','{"proposal":"p47634413eee","run":"rvexc54gfd","workflow":"breed","title":"New champion for prompt.md: 0% to 20% (unproven)","reason":""}');
INSERT INTO "events" VALUES(77,1.79909414682852029799e+09,'run.finished','{"run":"rvexc54gfd","workflow":"breed","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(78,1.79909414691054558759e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 5: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(79,1.79909414699934506413e+09,'run.note','{"run":"rk0x6xxxxb","workflow":"amend","text":"Pair 6: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(80,1.79909414701643776898e+09,'proposal.pending','{"proposal":"p8eec5173f9c","run":"rk0x6xxxxb","workflow":"amend","title":"Search the filings","reason":""}');
INSERT INTO "events" VALUES(81,1.7990941470185089112e+09,'run.finished','{"run":"rk0x6xxxxb","workflow":"amend","stopped":"","text":""}');
INSERT INTO "events" VALUES(82,1.79909414712395405774e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(83,1.79909414725048828124e+09,'scores.corrected','{"workflow":"scan","subject":"rsndq5jmmv","scores":{"Coverage":0.3}}');
INSERT INTO "events" VALUES(84,1.79909414752228140831e+09,'engine.started','{"pid":16938}');
INSERT INTO "events" VALUES(85,1.79909414752870559697e+09,'request.queued','{"workflow":"wide","request":"ifxy0956gx","verb":"idea","target":null,"text":"Add a bolt"}');
INSERT INTO "events" VALUES(86,1.79909414754619026181e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(87,1.79909414778513050076e+09,'engine.started','{"pid":16947}');
INSERT INTO "events" VALUES(88,1.79909414779257297509e+09,'request.queued','{"workflow":"wide","request":"iv1sz9bk9y","verb":"idea","target":null,"text":"Add a nut"}');
INSERT INTO "events" VALUES(89,1.79909414780365037919e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(90,1.79909414845003604891e+09,'engine.started','{"pid":16971}');
INSERT INTO "events" VALUES(91,1.79909414845680570597e+09,'run.queued','{"run":"rf6dv0cx2w","workflow":"up","trigger":"operator"}');
INSERT INTO "events" VALUES(92,1.79909414849364686014e+09,'run.started','{"run":"rf6dv0cx2w","workflow":"up"}');
INSERT INTO "events" VALUES(93,1.79909414865676283833e+09,'attempt.finished','{"run":"rf6dv0cx2w","workflow":"up","iteration":0,"status":"baseline","commit":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","metric":10.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(94,1799094148.65754,'run.note','{"run":"rf6dv0cx2w","workflow":"up","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.25s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(95,1.79909414866320180887e+09,'attempt.started','{"run":"rf6dv0cx2w","workflow":"up","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(96,1.79909414874148654937e+09,'attempt.finished','{"run":"rf6dv0cx2w","workflow":"up","iteration":1,"status":"keep","commit":"f50da80fabcede6ae4c5c0b90d11fbee864767ac","metric":11.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(97,1.79909414874899196623e+09,'attempt.started','{"run":"rf6dv0cx2w","workflow":"up","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(98,1.79909414880600833893e+09,'attempt.finished','{"run":"rf6dv0cx2w","workflow":"up","iteration":2,"status":"keep","commit":"81edebec58a4129d62df79f399a22ee1479cbc17","metric":12.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(99,1.79909414881355524066e+09,'attempt.started','{"run":"rf6dv0cx2w","workflow":"up","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "facts" VALUES('consent:27a777f51fd9',X'7B22676976656E223A747275652C226772616E7473223A5B7B226F776E6572223A22776F726B666C6F77732E73636F7265222C226B6579223A226F6E222C2276616C7565223A226166746572207363616E222C2274657874223A2273746172747320627920697473656C66206166746572207363616E222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E6368617473222C226B6579223A2266726F6D222C2276616C7565223A22636C61756465222C2274657874223A22726561647320796F757220636C6175646520636861747320696E20746869732070726F6A6563742C20666F72206F7468657220776F726B666C6F777327206167656E7473222C2270616365223A307D2C7B226F776E6572223A22776F726B666C6F77732E6C697374656E222C226B6579223A226F6E222C2276616C7565223A226166746572206368617473222C2274657874223A2273746172747320627920697473656C66206166746572206368617473222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E726574726F222C226B6579223A226F6E222C2276616C7565223A2265766572795F72756E73222C2274657874223A2273746172747320627920697473656C662061667465722065766572792034302072756E73222C2270616365223A302E3032357D5D2C226F776E657273223A5B22776F726B666C6F77732E6E6F7465222C22776F726B666C6F77732E6D616B65222C22776F726B666C6F77732E72656164222C22776F726B666C6F77732E626F7468222C22776F726B666C6F77732E73636F7574222C22776F726B666C6F77732E7472656E64222C22776F726B666C6F77732E7570222C22776F726B666C6F77732E77696465222C22776F726B666C6F77732E6272656564222C22776F726B666C6F77732E7363616E222C22776F726B666C6F77732E73636F7265222C22776F726B666C6F77732E616D656E64222C22776F726B666C6F77732E6368617473222C22776F726B666C6F77732E6C697374656E222C22776F726B666C6F77732E63686561706572222C22776F726B666C6F77732E74696479222C22776F726B666C6F77732E726574726F222C22776F726B666C6F77732E6661756C7473222C22776F726B666C6F77732E706F6C697368225D7D');
INSERT INTO "facts" VALUES('trusted-config',X'7B22776F726B666C6F7773223A7B226E6F7465223A7B226B696E64223A227461736B222C2272756E223A226563686F2032203E206E6F74653B206563686F20444F4E45222C22636865636B223A2267726570202D7120444F4E45227D2C226D616B65223A7B226B696E64223A227461736B222C2272756E223A226563686F206D616465203E2066696C65227D2C2272656164223A7B226B696E64223A227461736B222C2272756E223A226361742066696C65227D2C22626F7468223A7B226B696E64223A22636861696E222C227374657073223A5B226D616B65222C2272656164225D7D2C2273636F7574223A7B226B696E64223A227461736B222C226167656E74223A22736820616E737765722E7368222C2270726F6D7074223A224C6F6F6B227D2C227472656E64223A7B226B696E64223A226472696674222C226F66223A2273636F7574222C226167656E74223A227368206D656E642E7368227D2C227570223A7B226B696E64223A226F7074696D697A65222C22676F616C223A225261697365207468652076616C7565222C2273636F7065223A5B2276616C7565225D2C22697465726174696F6E73223A342C22766572696679223A226361742076616C7565222C226167656E74223A22736820636C696D622E7368227D2C2277696465223A7B226B696E64223A226F7074696D697A65222C22676F616C223A2252616973652074686520636F756E74222C2273636F7065223A5B2270617274732F2A225D2C22697465726174696F6E73223A332C22766572696679223A226361742070617274732F2A207C2067726570202D63782031222C226167656E74223A227368206164642E7368227D2C226272656564223A7B226B696E64223A226172656E61222C2270726F6D70745F66696C65223A2270726F6D70742E6D64222C226669787475726573223A2266697874757265732E6A736F6E6C222C22697465726174696F6E73223A322C226167656E74223A22736820616E737765722E7368222C226D757461746F72223A227368206D75746174652E7368227D2C227363616E223A7B226B696E64223A227461736B222C226167656E74223A227368207363616E2E7368222C2270726F6D7074223A225363616E222C2270726F6772616D223A227363616E2E6D64222C227374617465223A5B227365656E225D2C227265706C6179223A747275652C227265706C61795F7061697273223A387D2C2273636F7265223A7B226B696E64223A226576616C75617465222C226F66223A227363616E222C226167656E74223A227368206A756467652E7368227D2C22616D656E64223A7B226B696E64223A226472696674222C226F66223A227363616E222C226167656E74223A22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E27227D2C226368617473223A7B226B696E64223A226368617473222C2266726F6D223A5B22636C61756465225D7D2C226C697374656E223A7B226B696E64223A226576616C75617465222C226F66223A226368617473222C226167656E74223A227368206C697374656E2E7368227D2C2263686561706572223A7B226B696E64223A22636F7374222C226F66223A5B2273636F7574225D2C2263616E64696461746573223A5B226563686F204E6F225D2C226669787475726573223A2266697874757265732E6A736F6E6C222C226D61785F63616C6C73223A387D2C2274696479223A7B226B696E64223A227461736B222C226167656E74223A226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C66222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C22726574726F223A7B226B696E64223A22726576696577222C226167656E74223A226563686F204E6F7468696E6720746F206368616E6765222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C226661756C7473223A7B226B696E64223A2262756773222C226167656E74223A226563686F2050726F6261626C792061206C65616B2E222C226C6F6773223A5B226170702E6C6F67225D7D2C22706F6C697368223A7B226B696E64223A22656E68616E6365222C2266696C6573223A5B22736B696C6C2E6D64225D2C226D61785F66696E64696E6773223A312C226167656E74223A226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E657373227D7D7D');
INSERT INTO "facts" VALUES('config',X'225B776F726B666C6F77732E6E6F74655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F2032203E206E6F74653B206563686F20444F4E455C225C6E636865636B203D205C2267726570202D7120444F4E455C225C6E5C6E5B776F726B666C6F77732E6D616B655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F206D616465203E2066696C655C225C6E5C6E5B776F726B666C6F77732E726561645D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226361742066696C655C225C6E5C6E5B776F726B666C6F77732E626F74685D5C6E6B696E64203D205C22636861696E5C225C6E7374657073203D205B5C6E202020205C226D616B655C222C5C6E202020205C22726561645C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E73636F75745D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C22736820616E737765722E73685C225C6E70726F6D7074203D205C224C6F6F6B5C225C6E5C6E5B776F726B666C6F77732E7472656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C2273636F75745C225C6E6167656E74203D205C227368206D656E642E73685C225C6E5C6E5B776F726B666C6F77732E75705D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C225261697365207468652076616C75655C225C6E73636F7065203D205B5C6E202020205C2276616C75655C222C5C6E5D5C6E697465726174696F6E73203D20345C6E766572696679203D205C226361742076616C75655C225C6E6167656E74203D205C22736820636C696D622E73685C225C6E5C6E5B776F726B666C6F77732E776964655D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C2252616973652074686520636F756E745C225C6E73636F7065203D205B5C6E202020205C2270617274732F2A5C222C5C6E5D5C6E697465726174696F6E73203D20335C6E766572696679203D205C226361742070617274732F2A207C2067726570202D637820315C225C6E6167656E74203D205C227368206164642E73685C225C6E5C6E5B776F726B666C6F77732E62726565645D5C6E6B696E64203D205C226172656E615C225C6E70726F6D70745F66696C65203D205C2270726F6D70742E6D645C225C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E697465726174696F6E73203D20325C6E6167656E74203D205C22736820616E737765722E73685C225C6E6D757461746F72203D205C227368206D75746174652E73685C225C6E5C6E5B776F726B666C6F77732E7363616E5D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C227368207363616E2E73685C225C6E70726F6D7074203D205C225363616E5C225C6E70726F6772616D203D205C227363616E2E6D645C225C6E7374617465203D205B5C6E202020205C227365656E5C222C5C6E5D5C6E7265706C6179203D20747275655C6E7265706C61795F7061697273203D20385C6E5C6E5B776F726B666C6F77732E73636F72655D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C227368206A756467652E73685C225C6E5C6E5B776F726B666C6F77732E616D656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E275C225C6E5C6E5B776F726B666C6F77732E63686174735D5C6E6B696E64203D205C2263686174735C225C6E66726F6D203D205B5C6E202020205C22636C617564655C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E6C697374656E5D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C2263686174735C225C6E6167656E74203D205C227368206C697374656E2E73685C225C6E5C6E5B776F726B666C6F77732E636865617065725D5C6E6B696E64203D205C22636F73745C225C6E6F66203D205B5C6E202020205C2273636F75745C222C5C6E5D5C6E63616E64696461746573203D205B5C6E202020205C226563686F204E6F5C222C5C6E5D5C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E6D61785F63616C6C73203D20385C6E5C6E5B776F726B666C6F77732E746964795D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C665C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E726574726F5D5C6E6B696E64203D205C227265766965775C225C6E6167656E74203D205C226563686F204E6F7468696E6720746F206368616E67655C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E6661756C74735D5C6E6B696E64203D205C22627567735C225C6E6167656E74203D205C226563686F2050726F6261626C792061206C65616B2E5C225C6E6C6F6773203D205B5C6E202020205C226170702E6C6F675C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E706F6C6973685D5C6E6B696E64203D205C22656E68616E63655C225C6E66696C6573203D205B5C6E202020205C22736B696C6C2E6D645C222C5C6E5D5C6E6D61785F66696E64696E6773203D20315C6E6167656E74203D205C226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E6573735C225C6E22');
INSERT INTO "facts" VALUES('answered:c05e14bfb424a650',X'74727565');
INSERT INTO "facts" VALUES('expired',X'313739393039343134342E37363837313036');
INSERT INTO "facts" VALUES('answered:eb838441c452fdaf',X'74727565');
INSERT INTO "facts" VALUES('state:scan',X'2272736E6471356A6D6D7622');
INSERT INTO "facts" VALUES('answered:006ffaf888d34693',X'74727565');
INSERT INTO "facts" VALUES('chat-worktrees:chats',X'5B222F7372762F73686F702F70726F6A656374225D');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-calm',X'7B2273697A65223A3332372C226368616E676564223A313739393039303534342E3431363932392C2270726F6D707473223A5B2262356432633733633066353764306262225D7D');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-cross',X'7B2273697A65223A3637312C226368616E676564223A313739393039303534342E343137303431332C2270726F6D707473223A5B2266653137393261633265303166653538222C2263383037393036336237386362306331225D7D');
INSERT INTO "facts" VALUES('sealed:breed',X'7B2233616261373238376235663365613161223A66616C73652C2234313138383238613361373232313864223A747275652C2234623665363638316439626464646431223A66616C73652C2235356339623061663335643335393837223A747275652C2236306433386437306633626531663065223A66616C73652C2238323539363130626433336166663965223A66616C73652C2238336539303938383635326537613737223A747275652C2238636238366261653262353136653361223A66616C73652C2238663536383330353837643132336132223A747275652C2261306631646232393037626161623730223A66616C73652C2261333537386632653839656463303231223A66616C73652C2261356139663538346662616238396638223A747275652C2261613536636635383866663839303435223A66616C73652C2262623664356636303730376139313162223A747275652C2262653535383438376262343438363966223A66616C73652C2263663338633262346466623235653265223A66616C73652C2264353964393938666331316664343736223A747275652C2264373731363133356361653635626337223A66616C73652C2265386335386532363964323737616364223A747275652C2266303664346466373133326664313564223A66616C73652C2266346333363161383062353565343463223A66616C73652C2266353837313738623563353238316633223A747275652C2266383832633963323162333236326161223A66616C73652C2266666466363232343138396262643538223A747275657D');
INSERT INTO "facts" VALUES('incumbent:breed',X'22416E737765722E5C6E22');
INSERT INTO "facts" VALUES('answered:d6260774d7435318',X'74727565');
INSERT INTO "facts" VALUES('answered:f4347b613ccc13ad',X'74727565');
INSERT INTO "facts" VALUES('answered:844db79bf1bffd39',X'74727565');
INSERT INTO "facts" VALUES('answered:a39d7c616399bb63',X'74727565');
INSERT INTO "facts" VALUES('answered:660f5cce9414587c',X'74727565');
INSERT INTO "facts" VALUES('answered:358b6521d98785b9',X'74727565');
INSERT INTO "facts" VALUES('units:wide:c6ac4c01def55222',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('answered:8745209ac95d751d',X'74727565');
INSERT INTO "facts" VALUES('experiments.md',X'223466353363646131386332626161306322');
INSERT INTO "facts" VALUES('calibration:wide',X'7B226B6579223A2262343730353434643231646137353764222C226E6F697365223A7B2276616C756573223A5B312E302C312E302C312E302C312E302C312E305D7D7D');
INSERT INTO "facts" VALUES('direction:wide',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:5c92192c87f501f8',X'74727565');
INSERT INTO "facts" VALUES('answered:374678152ebffa2e',X'74727565');
INSERT INTO "facts" VALUES('sealed-tests:breed',X'5B22763166656263356637373A76336637326237653631225D');
INSERT INTO "facts" VALUES('drift:amend',X'313739393039343134342E383538');
INSERT INTO "facts" VALUES('proposal-files',X'7B2270726F706F73616C732F323032372D30312D30342D746964792D7468652D7368656C662E6D64223A22313739393039343134343830343935343938373A333637222C2270726F706F73616C732F323032372D30312D30342D7365617263682D7468652D66696C696E67732E6D64223A22313739393039343134373031373332303738303A31323733222C2270726F706F73616C732F323032372D30312D30342D72616973652D7468652D636F756E742D312D342E6D64223A22313739393039343134363737383436303239383A31313331222C2270726F706F73616C732F323032372D30312D30342D6E65772D6368616D70696F6E2D666F722D70726F6D70742D6D642D302D746F2D32302E6D64223A22313739393039343134363832373530313236313A383333222C2270726F706F73616C732F323032372D30312D30342D646F63732D61736B2D666F722D6B696E646E6573732E6D64223A22313739393039343134353835333635303238393A343631222C2270726F706F73616C732F323032372D30312D30342D646F6E652E6D64223A22313739393039343134353733383335333537353A333731222C2270726F706F73616C732F323032372D30312D30342D65646974732D62792D6D616B652E6D64223A22313739393039343134353435313937393737323A333134227D');
INSERT INTO "facts" VALUES('notified',X'3830');
INSERT INTO "facts" VALUES('tested:retro',X'5B312C313739393039343134352C33342C325D');
INSERT INTO "facts" VALUES('shared:rw69pqdc3z',X'74727565');
INSERT INTO "facts" VALUES('shared:p794705851b9',X'74727565');
INSERT INTO "facts" VALUES('shared:p1cc5e56038a',X'74727565');
INSERT INTO "facts" VALUES('shared:p6e7a96d0942',X'74727565');
INSERT INTO "facts" VALUES('shared:pf8fd756e8c9',X'74727565');
INSERT INTO "facts" VALUES('shared:p47634413eee',X'74727565');
INSERT INTO "facts" VALUES('shared:p8eec5173f9c',X'74727565');
INSERT INTO "facts" VALUES('units:up:2bea19afad4d6026',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('calibration:up',X'7B226B6579223A2239663736623161653434656538333830222C226E6F697365223A7B2276616C756573223A5B31302E302C31302E302C31302E302C31302E302C31302E305D7D7D');
INSERT INTO "facts" VALUES('ledger',X'22757022');
INSERT INTO "facts" VALUES('direction:up',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:e881d0d01e4defdc',X'74727565');
INSERT INTO "facts" VALUES('unoffered:up',X'7B2272756E5F6964223A2272663664763063783277222C227374617465223A7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C227374617274223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2238316564656265633538613431323964363264663739663339396132326565313437396362633137222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C226A75646765645F61745F6B656570223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E303031393937373535363030333134313231372C2267756172645F7365636F6E6473223A312E33313230303036373639383935353534652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D7D');
CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
, finished REAL);
INSERT INTO "judgings" VALUES('score:rsndq5jmmv','score',1,0,1.79909414488350439067e+09);
INSERT INTO "judgings" VALUES('listen:rcbbb11d1176','listen',1,0,1799007745.416);
INSERT INTO "judgings" VALUES('listen:rf962f09867c','listen',1,0,1799007747.416);
CREATE TABLE measurements (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, "commit" TEXT NOT NULL,
    command TEXT NOT NULL, terms TEXT NOT NULL, seed INTEGER, host TEXT NOT NULL, time REAL NOT NULL,
    seconds REAL NOT NULL, passed INTEGER NOT NULL, metrics TEXT NOT NULL, cases TEXT NOT NULL, output TEXT NOT NULL
);
INSERT INTO "measurements" VALUES('mydv0gfv3x','note','r143vqygh6','a18eca00d1e7b199c89d584e15e394e449a6e4d5','grep -q DONE','81bb81d82b790590',NULL,'vm',1.79909414553658390041e+09,8.55391669974778778851e-02,1,'{}','{}','');
INSERT INTO "measurements" VALUES('mw3cgfr3jn','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',1101867824,'vm',1.79909414572689771655e+09,2.57544729975052177906e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mmcxddkrrb','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',1456665947,'vm',1.79909414583529162412e+09,3.61858859978383406996e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m5qz6nqkgf','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',2033804095,'vm',1.799094145877220869e+09,1.50599469998269341886e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mbt4as84jg','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',1492299364,'vm',1.79909414593367934223e+09,1.47741959990526083856e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m5hq2wdeaq','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',576287664,'vm',1.79909414595354437828e+09,6.23296599951572716236e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mdy370dafn','wide','rf9c51pg6h','b5ca288b48d0a46c0414cb764584758f2edea91c','cat parts/* | grep -cx 1','d573eb02ae991a95',105405414,'vm',1.79909414602179861071e+09,1.26836070012359414249e-02,0,'{}','{}','0');
INSERT INTO "measurements" VALUES('mxnbrz15r3','wide','rf9c51pg6h','291cd62e3786ae53d81dfad9ea13f70b3035857d','cat parts/* | grep -cx 1','d573eb02ae991a95',159089402,'vm',1.79909414623244857792e+09,4.56442799986689351499e-03,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('msmd4363kf','wide','rf9c51pg6h','291cd62e3786ae53d81dfad9ea13f70b3035857d','cat parts/* | grep -cx 1','d573eb02ae991a95',168141037,'vm',1.79909414624312496188e+09,0.00425402499968186,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('mfektn6g57','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',1827153609,'vm',1.79909414625890064242e+09,9.06835500063607469201e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mj8xze1cw1','wide','rf9c51pg6h','291cd62e3786ae53d81dfad9ea13f70b3035857d','cat parts/* | grep -cx 1','d573eb02ae991a95',110309340,'vm',1.79909414627460932734e+09,4.14684900169959291815e-03,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('mw3800qrze','wide','rf9c51pg6h','a5af4fb9e8ed21bd1fedca6797354a8cdf9caade','cat parts/* | grep -cx 1','d573eb02ae991a95',1535094665,'vm',1.79909414639962720867e+09,1.03263470009551383554e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('mz2p7cxrxb','wide','rf9c51pg6h','a5af4fb9e8ed21bd1fedca6797354a8cdf9caade','cat parts/* | grep -cx 1','d573eb02ae991a95',1784807314,'vm',1.79909414641745424266e+09,4.37849000081769190728e-03,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('mkj5r49qm1','wide','rf9c51pg6h','291cd62e3786ae53d81dfad9ea13f70b3035857d','cat parts/* | grep -cx 1','d573eb02ae991a95',1181799743,'vm',1.79909414644867849354e+09,7.75882199741317890584e-03,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m0cqveqnqs','wide','rf9c51pg6h','a5af4fb9e8ed21bd1fedca6797354a8cdf9caade','cat parts/* | grep -cx 1','d573eb02ae991a95',767403625,'vm',1.79909414646787691113e+09,4.81981900156824849545e-03,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('my766zngbw','wide','rf9c51pg6h','ba464493dccdb98f714ee35d19f681780b65cdbc','cat parts/* | grep -cx 1','d573eb02ae991a95',1555019291,'vm',1.79909414655460453032e+09,0.0062817489997542,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mf3sf76kjs','wide','rf9c51pg6h','ba464493dccdb98f714ee35d19f681780b65cdbc','cat parts/* | grep -cx 1','d573eb02ae991a95',1457771003,'vm',1.79909414656799530982e+09,6.26811899928725324571e-03,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mszjntjyws','wide','rf9c51pg6h','a5af4fb9e8ed21bd1fedca6797354a8cdf9caade','cat parts/* | grep -cx 1','d573eb02ae991a95',903372950,'vm',1.79909414658455109594e+09,5.23495800007367506623e-03,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('mye8tstjmv','wide','rf9c51pg6h','ba464493dccdb98f714ee35d19f681780b65cdbc','cat parts/* | grep -cx 1','d573eb02ae991a95',35971567,'vm',1.79909414660468912122e+09,8.30191199929686263203e-03,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mrn7gt4h0t','wide','rf9c51pg6h','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat parts/* | grep -cx 1','d573eb02ae991a95',555371767,'vm',1.79909414672339081761e+09,4.22373000037623569369e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mzyq518j1x','wide','rf9c51pg6h','ba464493dccdb98f714ee35d19f681780b65cdbc','cat parts/* | grep -cx 1','d573eb02ae991a95',555371767,'vm',1.7990941467241640091e+09,7.06945400088443420827e-03,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mef4xheej3','breed','rvexc54gfd','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','sh answer.sh on the sealed fixtures','110764b4d4a6c182',NULL,'vm',1.79909414681602072717e+09,0.0,1,'{"score":{"value":0.0,"unit":""}}','{"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":0.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":0.0,"bca03267ce686d4e":0.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('mg48rmx6mg','breed','rvexc54gfd','fbb211511c2d6e5683bf1bab1c0cf9b1e5c6737c','sh answer.sh on the sealed fixtures','110764b4d4a6c182',NULL,'vm',1.79909414681610369682e+09,0.0,1,'{"score":{"value":0.2,"unit":""}}','{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":0.0,"bca03267ce686d4e":0.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('mdemma2x80','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',2125698614,'vm',1.79909414860607886309e+09,2.19088700032443739473e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('m5v853v7zp','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',1773038521,'vm',1.7990941486134881973e+09,1.92362900270381942391e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('m26be11eh0','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',1028394593,'vm',1.79909414862012696266e+09,2.02398900000844150781e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('m7ydtjzvr4','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',1426523360,'vm',1.79909414862703847886e+09,1.95937299940851517021e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('myrartf6v2','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',12868843,'vm',1.79909414863383150095e+09,1.89089999912539497017e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mez238fytt','up','rf6dv0cx2w','2ec7d01ab1d0029ea6fb8403d717ead57fc40fe4','cat value','de9cefac025d3f38',543419384,'vm',1.79909414865305757524e+09,1.97541599845862947404e-03,0,'{}','{}','jumar checks that verify responds to this file ) ] }');
INSERT INTO "measurements" VALUES('mxzqfq2rxn','up','rf6dv0cx2w','f50da80fabcede6ae4c5c0b90d11fbee864767ac','cat value','de9cefac025d3f38',101093914,'vm',1.79909414871975517277e+09,2.12956600080360658466e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('meyt2qm7xp','up','rf6dv0cx2w','f50da80fabcede6ae4c5c0b90d11fbee864767ac','cat value','de9cefac025d3f38',1998473768,'vm',1.79909414872704720498e+09,0.0019104890016024,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m9qna1nd0e','up','rf6dv0cx2w','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b','cat value','de9cefac025d3f38',1335222281,'vm',1.7990941487339696884e+09,1.93416500042076222598e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('m02s001pzt','up','rf6dv0cx2w','f50da80fabcede6ae4c5c0b90d11fbee864767ac','cat value','de9cefac025d3f38',306058565,'vm',1.79909414874084138866e+09,1.89846599823795258998e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('mf9hc79fky','up','rf6dv0cx2w','81edebec58a4129d62df79f399a22ee1479cbc17','cat value','de9cefac025d3f38',1382051947,'vm',1.79909414878207397458e+09,3.37389199921744875609e-03,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('m3xcv8kq10','up','rf6dv0cx2w','81edebec58a4129d62df79f399a22ee1479cbc17','cat value','de9cefac025d3f38',774820125,'vm',1.79909414878931927682e+09,2.14037200203165411949e-03,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('m9r107s7cw','up','rf6dv0cx2w','f50da80fabcede6ae4c5c0b90d11fbee864767ac','cat value','de9cefac025d3f38',65027477,'vm',1.79909414879669308662e+09,2.3112380004022270441e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m7wbmw6rbf','up','rf6dv0cx2w','81edebec58a4129d62df79f399a22ee1479cbc17','cat value','de9cefac025d3f38',2043580824,'vm',1.79909414880559301373e+09,3.75115499991807155311e-03,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
INSERT INTO "merges" VALUES('thxvytfc6t','merged',1.79909414556589150428e+09,1.79909414480321741105e+09,'2cf848d0e8837857c3f8bf25b8e621d3fe0827db','0e1b881a46675dee5fa02ed7cd7689fd9a8f373b',NULL,0);
CREATE TABLE opinions(
  id TEXT,
  workflow TEXT,
  run_id TEXT,
  time REAL,
  status TEXT,
  scores TEXT,
  lowest REAL,
  notes TEXT,
  breaches TEXT,
  evaluator TEXT,
  criteria TEXT,
  judge TEXT,
  directives TEXT,
  program TEXT,
  author TEXT,
  written REAL,
  weak TEXT,
  quotes TEXT,
  work TEXT,
  shifts TEXT,
  authors TEXT,
  judges TEXT
);
INSERT INTO "opinions" VALUES('ef08a0dbd8d1d146','scan','rsndq5jmmv',1799094144.858,'finished','{"Coverage":0.3}',0.3,'Acme is there.','[]','','{"Coverage":"0f43b9f6"}','','','','operator',1799094147.25,'[]','{}','1799094144.8835044','{}','{}','{}');
INSERT INTO "opinions" VALUES('4bf5f0d517091bab','scan','rsndq5jmmv',1799094144.858,'finished','{"Coverage":0.2,"Depth":1.0}',0.2,'','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799094144.974,'[]','{}','1799094144.8835044','{}','{}','{}');
CREATE TABLE probes (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, task TEXT NOT NULL, own TEXT NOT NULL, candidate TEXT NOT NULL,
    setup TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, duel TEXT NOT NULL,
    verdict TEXT NOT NULL, proposal TEXT
);
INSERT INTO "probes" VALUES('0f7b3a10b5bcbdd8','cheaper','scout','sh answer.sh','echo No','31f699def7f6cef3',1.79909414511949014665e+09,1.79909414511949014665e+09,'{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.0,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.0,"low":-0.6880865097045898,"high":0.6880865097045898,"n":4,"needed":96,"value":null},"gains":{"25b8bfbc29990828":0.0,"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"3042c6fee8e49445":0.0}}','unproven',NULL);
CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
, reverts TEXT NOT NULL DEFAULT '', came_ticked INTEGER NOT NULL DEFAULT 0, publication TEXT);
INSERT INTO "proposals" VALUES('p09ddc8cd33b','tidy','r4tmqe7ymg','edits:e3b0c44298fc1c14:r4tmqe7ymg','applied','Tidy the shelf','- Run r4tmqe7ymg made this: 1 file, +1 -0.','Tidy the shelf
','','[]','{"type":"patch","base":"2cf848d0e8837857c3f8bf25b8e621d3fe0827db","tip":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","title":"Tidy the shelf","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909414473174715043e+09,1.79909414480321741105e+09,'',NULL,'{"branch":"refs/heads/main","before":"2cf848d0e8837857c3f8bf25b8e621d3fe0827db","after":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b"}',NULL,'',NULL,'proposals/2027-01-04-tidy-the-shelf.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p83261786e22','faults','rtv2vyjtqs','the disk is full @ ','shadow','the disk is full','Seen 1 time.','','','[]','{"type":"issue","repo":"","title":"the disk is full","body":"Seen 1 time.\n\n```\n1 in app.log\n```\n\n## One of them\n\n```\nERROR the disk is full\n```\n\n## Analysis, by a model\n\nProbably a leak.\n\n<!-- jumar:8b3bd1eec0350bbb -->\n","marker":"<!-- jumar:8b3bd1eec0350bbb -->","labels":[]}',NULL,1.79909414539499783519e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p794705851b9','make','rcs1r8d7fn','edits:e3b0c44298fc1c14:rcs1r8d7fn','pending','Edits by make','- Run rcs1r8d7fn made this: 1 file, +1 -0.','','','[]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"96dde20d8e0240ab1169a9bddaef48976e96b936","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"96dde20d8e0240ab1169a9bddaef48976e96b936","title":"Edit by make","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909414541176414488e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-edits-by-make.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p1cc5e56038a','note','r143vqygh6','edits:e3b0c44298fc1c14:r143vqygh6','pending','DONE','- Run r143vqygh6 made this, after 1 round: 1 file, +1 -0.
- The check `grep -q DONE` passes.','DONE
','','[]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"a18eca00d1e7b199c89d584e15e394e449a6e4d5","branch":"refs/heads/main","check":"grep -q DONE","check_input":"DONE\n","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"a18eca00d1e7b199c89d584e15e394e449a6e4d5","title":"DONE","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909414562975978855e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-done.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p6e7a96d0942','polish','r9084yf6cf','7a19c3ff1c5f8af1 d126e41059d0f6db','pending','docs: Ask for kindness','- Tests: not run, as no command is set.
- Lint: not run, as no command is set.
- Size: 1 file, +1 -0, from 10 to 19 characters.','docs: Ask for kindness','','[]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"3121fb22bd5ca7e3259c894f5c8033f3afc61234","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["skill.md"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"3121fb22bd5ca7e3259c894f5c8033f3afc61234","title":"docs: Ask for kindness","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909414579932546611e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-docs-ask-for-kindness.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pf8fd756e8c9','wide','rf9c51pg6h','keeps','pending','Raise the count: 1 → 4','- Measured afresh: 1 → 4 (+300.0%).
- Metric: `cat parts/* | grep -cx 1`, higher is better.
- There is no guard.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run rf9c51pg6h kept 3 of 3 attempts: 3 files, +3 -0.

- Attempt 1: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 7 without.
- Attempt 2: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.
- Attempt 3: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.','','','[]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"ba464493dccdb98f714ee35d19f681780b65cdbc","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"291cd62e3786ae53d81dfad9ea13f70b3035857d","title":"Add a part","attempt":"rf9c51pg6h:1","proof":"proven","is_simplification":false,"evidence":{"Metric":"1 → 2","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 7 without."},"measured_on":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","gain":1.0,"compared":["0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","291cd62e3786ae53d81dfad9ea13f70b3035857d"],"values":[[1.0,1.0,1.0,1.0,1.0,1.0,1.0],[2.0,2.0,2.0,2.0]]},{"commit":"a5af4fb9e8ed21bd1fedca6797354a8cdf9caade","title":"Add a part","attempt":"rf9c51pg6h:2","proof":"proven","is_simplification":false,"evidence":{"Metric":"2 → 3","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","gain":1.0,"compared":["291cd62e3786ae53d81dfad9ea13f70b3035857d","a5af4fb9e8ed21bd1fedca6797354a8cdf9caade"],"values":[[2.0,2.0,2.0,2.0],[3.0,3.0,3.0,3.0]]},{"commit":"ba464493dccdb98f714ee35d19f681780b65cdbc","title":"Add a part","attempt":"rf9c51pg6h:3","proof":"proven","is_simplification":false,"evidence":{"Metric":"3 → 4","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","gain":1.0,"compared":["a5af4fb9e8ed21bd1fedca6797354a8cdf9caade","ba464493dccdb98f714ee35d19f681780b65cdbc"],"values":[[3.0,3.0,3.0,3.0],[4.0,4.0,4.0,4.0]]}],"total":"1 → 4 (+300.0%)","terms":{"verify":"8cdf6b3a24247f78","metric":"","direction":"6b86b273ff34fce1","same":"","limits":"","holdout":"","setup":"","build":""},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"metric","data":{"metric":{"command":"cat parts/* | grep -cx 1","name":"","sign":1,"hidden":false,"shape":{"key":"value","slots":{"value":{"form":"a number alone","unit":"","times":1,"on_stderr":false,"place":""}},"cases":[],"line":"1","is_time":false,"complaints":[]},"health":{"exits":{},"has_stderr":false,"has_trace":false},"alone":true},"changes":["b399bea411e963d9","8aa6d269eb28df9e","75eaa051b76e415d"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 1 → 4 (+300.0%)."}}',1.79909414675538969043e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-raise-the-count-1-4.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p47634413eee','breed','rvexc54gfd','champion','pending','New champion for prompt.md: 0% to 20% (unproven)','Sealed test: 20.0% against 0.0% on 10 fixtures (+20.0 points; 90% interval -29.3 to +64.3). The gain is unproven: that would take about 35 sealed fixtures, so add more fixtures. This is test 1 of the 20 that one sealed set allows.

On the open fixtures, which it was bred on, it scores 28.6% against 0.0%. A call takes about 7 tokens against 3.','Variant v3f72b7e61 came of 1 step:

- Add a rule','','["The gain is unproven: that would take about 35 sealed fixtures, so add more fixtures."]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"fbb211511c2d6e5683bf1bab1c0cf9b1e5c6737c","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"fbb211511c2d6e5683bf1bab1c0cf9b1e5c6737c","title":"Promote variant v3f72b7e61 in prompt.md","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"fixtures","data":{"tasks":[],"old":{"agent":"sh answer.sh","system":"Answer.\n","template":"","task":"","files":[["prompt.md","Answer.\n"]]},"new":{"agent":"sh answer.sh","system":"Answer.\nMind clocks.\n","template":"","task":"","files":[["prompt.md","Answer.\nMind clocks.\n"]]},"margin":0},"known":null}',1.79909414681634306906e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-new-champion-for-prompt-md-0-to-20.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p8eec5173f9c','amend','rk0x6xxxxb','amend:scan.md','pending','Search the filings','- Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run. Worst runs: rsndq5jmmv.

Mean score (and runs) in each 7d, the latest last:

- Coverage: 0.20 (1)
- Depth: 1.00 (1)','Search the filings
They are fuller.','','[]','{"type":"patch","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"b2038b378720d6cf2ef6cca521ad84500a044857","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"scan.md","by_key":false,"audited":true},"commits":[{"commit":"b2038b378720d6cf2ef6cca521ad84500a044857","title":"Search the filings","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[{"task":"scan","base":"0e1b881a46675dee5fa02ed7cd7689fd9a8f373b","tip":"b2038b378720d6cf2ef6cca521ad84500a044857","alpha":0.025,"quality":{"verdict":"better","gain":0.6999999999999998,"low":0.28666648864746086,"high":1,"n":6,"needed":null,"value":0.9},"is_cheaper":false,"cost":{"before":0.01,"after":0.01,"ratio":1.0,"low":0.4557550565947102,"high":2.194161064216718},"time":{"before":0.0643412171672632,"after":0.06765882816822948,"ratio":1.1820569105511733,"low":0.16758086997777347,"high":21.655555405207387},"criteria":{"Coverage":[0.20000000000000004,0.9],"Depth":[0.20000000000000004,0.9]},"failures":[0,0],"left_out":0,"inputs":1,"spent":null,"ending":"decided","error":"","examples":[{"run_id":"rsndq5jmmv","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":false},{"run_id":"rsndq5jmmv","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":false}]}]}','{"kind":"scores","data":{"program":"scan.md","workflows":["scan"],"criteria":["Coverage"],"period":604800.0,"window":2592000.0},"known":null}',1.79909414700049257278e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-search-the-filings.md',1,'',0,NULL);
CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "records" VALUES('thxvytfc6t',1.79909414474437332146e+09,'{"ticket":"thxvytfc6t","outcome":"success","pr":"p09ddc8cd33b","errors":[],"integrity":[],"friction":[],"deviations":[],"cost_usd":null,"read":["program.md"]}');
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
, flag_kinds TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES('r4tmqe7ymg','tidy','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.7990941445747096538e+09,1.79909414459625959393e+09,1.79909414474529314037e+09,'','','','[]',0.0,1,178,'p09ddc8cd33b',NULL,'{"ticket":"thxvytfc6t","track":"research","version":"prompts/r1.md"}','{}');
INSERT INTO "runs" VALUES('rsndq5jmmv','scan','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909414485709834101e+09,1.79909414485785460469e+09,1.79909414488350439067e+09,'','','','[]',0.01,0,0,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('r833jwg5vb','score','evaluate','finished','after','{"workflow":"scan","run_id":"rsndq5jmmv","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909414488395524023e+09,1.79909414490108609196e+09,1.79909414497518777842e+09,'','','','[]',0.0,1,399,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('rnz4zv40kf','chats','chats','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499001264571e+09,1.79909414499626445771e+09,1.79909414514182353019e+09,'','','','[]',0.0,0,0,NULL,NULL,'{"new":2,"resumed":0,"going_on":0}','{}');
INSERT INTO "runs" VALUES('r143vqygh6','note','task','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499019956593e+09,1.79909414499885129921e+09,1.79909414579376935954e+09,'','','','[]',0.0,0,0,'p1cc5e56038a',NULL,'{}','{}');
INSERT INTO "runs" VALUES('rf9c51pg6h','wide','optimize','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909414499032282832e+09,1.79909414500721812251e+09,1.79909414680761051176e+09,'','','iterations','[]',0.0,3,2049,'pf8fd756e8c9',NULL,'{"direction":"higher","terms":"(''cat parts/* | grep -cx 1'', '''', 1, 0, ''auto'')","baseline":1.0,"best":4.0,"attempts":3,"kept":3,"branch":"jumar/wide"}','{}');
INSERT INTO "runs" VALUES('rvexc54gfd','breed','arena','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499043631557e+09,1.79909414501893782619e+09,1.79909414682838368418e+09,'','','iterations','[]',0.0,64,1386,'p47634413eee',NULL,'{"variants":2,"calls":62}','{}');
INSERT INTO "runs" VALUES('rk0x6xxxxb','amend','drift','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499055504794e+09,1.79909414502544260025e+09,1.79909414701843142509e+09,'','','','[]',1.19999999999999981681e-01,7,2295,'p8eec5173f9c',NULL,'{"findings":[{"criterion":"Coverage","kind":"weakest","text":"Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run.","runs":["rsndq5jmmv"]}]}','{}');
INSERT INTO "runs" VALUES('rz0vp1wrgn','cheaper','cost','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499068069453e+09,1.79909414505125021931e+09,1.79909414597884631157e+09,'','','','[]',0.0,8,952,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('rwg9wf7pzg','retro','review','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499079108235e+09,1.79909414506064534188e+09,1799094145.94282,'','','','[]',0.0,1,458,NULL,NULL,'{"proposals":[],"routing_only":false}','{}');
INSERT INTO "runs" VALUES('rtv2vyjtqs','faults','bugs','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909414499090528484e+09,1.79909414509036779403e+09,1.79909414541222810752e+09,'','','','[]',0.0,1,68,NULL,NULL,'{"findings":1,"failures":1,"bugs":1}','{}');
INSERT INTO "runs" VALUES('r9084yf6cf','polish','enhance','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1799094144.99101,1.79909414511828017239e+09,1.79909414586793947217e+09,'','','','[]',0.0,1,275,'p6e7a96d0942',NULL,'{"findings":1}','{}');
INSERT INTO "runs" VALUES('rw69pqdc3z','both','chain','waiting','operator','{}','{}','{}',1.79909414499560213083e+09,1.79909414512148308753e+09,NULL,'for the decision on p794705851b9','','','[]',0.0,0,0,'p794705851b9',NULL,'{}','{}');
INSERT INTO "runs" VALUES('rcbbb11d1176','chats','chat','finished','chat','{}','{}','{"program":[]}',1799007744.416,1799007744.416,1799007745.416,'Claude Code: Add a test.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Add a test.","prompts":1,"corrections":0,"steps":2}','{}');
INSERT INTO "runs" VALUES('rcs1r8d7fn','make','task','finished','chain','{}','{}','{"config":["02e34ded04260499"]}',1.7990941451218903065e+09,1.79909414512228798873e+09,1.7990941454887082576e+09,'','','','[]',0.0,0,0,'p794705851b9','rw69pqdc3z','{}','{}');
INSERT INTO "runs" VALUES('rf962f09867c','chats','chat','finished','chat','{}','{}','{"program":[]}',1799007744.416,1799007744.416,1799007747.416,'Claude Code: Run the tests.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Run the tests.","prompts":2,"corrections":0,"steps":4}','{}');
INSERT INTO "runs" VALUES('r246b368j3','listen','evaluate','finished','after','{"workflow":"chats","run_id":"rnz4zv40kf","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909414514218878749e+09,1.79909414515764808657e+09,1.79909414553549814219e+09,'','','','[]',0.0,2,1157,NULL,NULL,'{"scored":2,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('rf6dv0cx2w','up','optimize','running','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909414845671105382e+09,1.79909414849361228936e+09,NULL,'','','','[]',0.0,2,1333,NULL,NULL,'{"direction":"higher","terms":"(''cat value'', '''', 1, 0, ''auto'')"}','{}');
CREATE TABLE search_requests (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, verb TEXT NOT NULL, text TEXT NOT NULL, target TEXT,
    created REAL NOT NULL, status TEXT NOT NULL, attempt TEXT, outcome TEXT NOT NULL
);
INSERT INTO "search_requests" VALUES('ifxy0956gx','wide','idea','Add a bolt',NULL,1.79909414752870249745e+09,'waiting',NULL,'');
INSERT INTO "search_requests" VALUES('iv1sz9bk9y','wide','idea','Add a nut',NULL,1.79909414779256963731e+09,'waiting',NULL,'');
CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));
INSERT INTO "steps" VALUES('r4tmqe7ymg','input',X'2222');
INSERT INTO "steps" VALUES('r4tmqe7ymg','output',X'225469647920746865207368656C665C6E22');
INSERT INTO "steps" VALUES('rsndq5jmmv','input',X'2222');
INSERT INTO "steps" VALUES('rsndq5jmmv','output',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('r833jwg5vb','input',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('r833jwg5vb','output',X'2253636F72656420312072756E206F66207363616E2E5C6E72736E6471356A6D6D763A20436F76657261676520302E32302C20446570746820312E303022');
INSERT INTO "steps" VALUES('rnz4zv40kf','input',X'2222');
INSERT INTO "steps" VALUES('r143vqygh6','input',X'2222');
INSERT INTO "steps" VALUES('rf9c51pg6h','input',X'2222');
INSERT INTO "steps" VALUES('rvexc54gfd','input',X'2222');
INSERT INTO "steps" VALUES('rk0x6xxxxb','input',X'2222');
INSERT INTO "steps" VALUES('rz0vp1wrgn','input',X'2222');
INSERT INTO "steps" VALUES('rwg9wf7pzg','input',X'2222');
INSERT INTO "steps" VALUES('rtv2vyjtqs','input',X'2222');
INSERT INTO "steps" VALUES('r9084yf6cf','input',X'2222');
INSERT INTO "steps" VALUES('rw69pqdc3z','input',X'2222');
INSERT INTO "steps" VALUES('rcbbb11d1176','input',X'22416464206120746573742E22');
INSERT INTO "steps" VALUES('rcbbb11d1176','output',X'22546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('rcs1r8d7fn','input',X'2222');
INSERT INTO "steps" VALUES('rf962f09867c','input',X'2252756E207468652074657374732E22');
INSERT INTO "steps" VALUES('rf962f09867c','output',X'22466F6C6C6F772D7570733A5C6E2D204E6F2C20757365207079746573742E5C6E5C6E546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('rnz4zv40kf','output',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('r246b368j3','input',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('rtv2vyjtqs','output',X'2231206661696C7572652066726F6D20312064697374696E6374206275672C2031206E65772E5C6E2D207038333236313738366532322028736861646F77293A20746865206469736B2069732066756C6C5C6E49742072756E7320696E20736861646F772C20736F206E6F206973737565206973206F6666657265643A20606A756D61722073686F7720494460206861732074686520746578742C20616E6420606C697665203D207472756560206F66666572732069742E5C6E22');
INSERT INTO "steps" VALUES('rcs1r8d7fn','output',X'2222');
INSERT INTO "steps" VALUES('r246b368j3','output',X'2253636F72656420322072756E73206F662063686174732E5C6E7263626262313164313137363A2052696768742066697273742074696D6520302E39322C2050726F6A656374206B6E6F776C6564676520302E39322C20566572696669636174696F6E20302E39322C2053636F706520302E39325C6E7266393632663039383637633A2052696768742066697273742074696D6520302E32302C2050726F6A656374206B6E6F776C6564676520302E32302C20566572696669636174696F6E20302E32302C2053636F706520302E323022');
INSERT INTO "steps" VALUES('r143vqygh6','output',X'22444F4E455C6E22');
INSERT INTO "steps" VALUES('r9084yf6cf','output',X'2231206E65772066696E64696E6720696E20312066696C652E5C6E2D20703665376139366430393432202870656E64696E67293A20646F63733A2041736B20666F72206B696E646E6573735C6E22');
INSERT INTO "steps" VALUES('rwg9wf7pzg','output',X'2270726F6D7074732F726F7574696E672E6A736F6E3A20312072756E207265636F726465642C2030207469636B65747320756E7265706F727465642E2031206F6620343020746F7761726420746865206E657874207265766965772E5C6E5C6E547261636B2072657365617263683A2031303025206F66207468652064726177732028313030252061736B6564292C207370656E6420756E6B6E6F776E5C6E5C6E56455253494F4E2020202020202020524F4C452020202020202052554E53202053554343455353202020202020202020434F53542020202020494E544547524954592049535355455320205245574F524B2020205449434B4554535C6E70726F6D7074732F72312E6D6420206368616D70696F6E2020203120202020203130302E3025203125E28093313030252020756E6B6E6F776E2020302E3025203025E2809339392520202020202020756E6B6E6F776E20203020756E7265706F727465642C2031206D65726765645C6E70726F6D7074732F72322E6D64202063616E6469646174652020302020202020756E6B6E6F776E202020202020202020756E6B6E6F776E2020756E6B6E6F776E2020202020202020202020756E6B6E6F776E20203020756E7265706F727465642C2030206D65726765645C6E5C6E4578706572696D656E743A20756E646563696465643A2030206F66203020616761696E73742031206F6620312E20497420656E6473206166746572206174206D6F73742032393939206D6F72652072756E732E5C6E496E746567726974793A206E6F2065766964656E6365206F66206861726D3A203020696E203020616761696E7374203020696E20312E5C6E5C6E4E6F7468696E67206E65772069732070726F706F7365642E5C6E22');
INSERT INTO "steps" VALUES('rz0vp1wrgn','output',X'2273636F75742C206563686F204E6F20666F7220736820616E737765722E73683A20756E70726F76656E3B20302E302520616761696E737420302E3025206F6E203420666978747572657320282B302E3020706F696E74733B2039302520696E74657276616C202D36382E3820746F202B36382E38292E20497420776F756C642074616B652061626F7574203130302066697874757265732E22');
INSERT INTO "steps" VALUES('rf9c51pg6h','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203320617474656D7074732C2033206B6570742C203120E2869220342E5C6E4D65617375726564206166726573683A203120E28692203420282B3330302E3025292E22');
INSERT INTO "steps" VALUES('rvexc54gfd','output',X'22497420746F6F6B2032206D75746174696F6E7320616E6420363220616E73776572732E205365616C656420746573743A2032302E302520616761696E737420302E3025206F6E20313020666978747572657320282B32302E3020706F696E74733B2039302520696E74657276616C202D32392E3320746F202B36342E33292E20546865206761696E20697320756E70726F76656E3A207468617420776F756C642074616B652061626F7574203335207365616C65642066697874757265732C20736F20616464206D6F72652066697874757265732E205468697320697320746573742031206F66207468652032302074686174206F6E65207365616C65642073657420616C6C6F77732E22');
INSERT INTO "steps" VALUES('rk0x6xxxxb','output',X'222D204E6F7468696E672066656C6C2C2062757420436F76657261676520697320746865207765616B65737420637269746572696F6E3A20697420617665726167657320302E3230206F76657220746865206C61737420312072756E2E20576F7273742072756E733A2072736E6471356A6D6D762E5C6E5C6E4D65616E2073636F72652028616E642072756E732920696E20656163682037642C20746865206C6174657374206C6173743A5C6E5C6E2D20436F7665726167653A20302E3230202831295C6E2D2044657074683A20312E3030202831295C6E5C6E50726F706F73616C207038656563353137336639632069732070656E64696E673A20536561726368207468652066696C696E67735C6E5265706C6179206F66207363616E2E204265747465723A207175616C697479202B302E3730202839352520696E74657276616C202B302E323920746F202B312E303029206F76657220362070616972732E22');
INSERT INTO "steps" VALUES('rf6dv0cx2w','input',X'2222');
INSERT INTO "steps" VALUES('rf6dv0cx2w','edit settled',X'2222');
INSERT INTO "steps" VALUES('rf6dv0cx2w','pending revised',X'2222');
INSERT INTO "steps" VALUES('rf6dv0cx2w','terms',X'7B22766572696679223A2237643764633662623563366161353662222C226D6574726963223A22222C22646972656374696F6E223A2236623836623237336666333466636531222C2273616D65223A22222C226C696D697473223A22222C22686F6C646F7574223A22222C227365747570223A22222C226275696C64223A22227D');
INSERT INTO "steps" VALUES('rf6dv0cx2w','origin',X'7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C227374617274223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D');
INSERT INTO "steps" VALUES('rf6dv0cx2w','ledger',X'7B226E616D65223A226C6F6F702D726573756C74732E747376222C226F6666736574223A307D');
INSERT INTO "steps" VALUES('rf6dv0cx2w','transcribed',X'35363235');
INSERT INTO "steps" VALUES('rf6dv0cx2w','search',X'7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C227374617274223A2230653162383831613436363735646565356661303265643763643736383966643961386633373362222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2238316564656265633538613431323964363264663739663339396132326565313437396362633137222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C226A75646765645F61745F6B656570223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E303031393937373535363030333134313231372C2267756172645F7365636F6E6473223A312E33313230303036373639383935353534652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D');
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
INSERT INTO "tickets" VALUES('thxvytfc6t','prompts/routing.json','research','prompts/r1.md','prompts/r1.md','prompts/r2.md','x76fbb14fc',0.2,'f6b12a93579dbf6c',1.79909414460722851753e+09,'r4tmqe7ymg');
CREATE TABLE variants (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, created REAL NOT NULL,
    text TEXT NOT NULL, parents TEXT NOT NULL, description TEXT NOT NULL, targets TEXT NOT NULL,
    status TEXT NOT NULL, reason TEXT NOT NULL, lost TEXT NOT NULL,
    quality REAL, answers INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL,
    tested TEXT NOT NULL, sealed TEXT, proposal TEXT
, "commit" TEXT);
INSERT INTO "variants" VALUES('v1febc5f77','breed','rvexc54gfd',1.79909414530322551723e+09,'Answer.
','[]','prompt.md, as the operator wrote it','[]','alive','','',0.0,14,3,NULL,'',NULL,NULL,'0e1b881a46675dee5fa02ed7cd7689fd9a8f373b');
INSERT INTO "variants" VALUES('v3f72b7e61','breed','rvexc54gfd',1.79909414622543096544e+09,'Answer.
Mind clocks.
','["v1febc5f77"]','Add a rule','["clocks question number 14 of the set","clocks question number 10 of the set","apples question number 4 of the set"]','champion','','',2.85714285714285698425e-01,14,7,NULL,'110764b4d4a6c182','{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.20000000000000004,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.2,"low":-0.2925617218017578,"high":0.6426483154296874,"n":10,"needed":25,"value":null},"gains":{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":0.0,"bca03267ce686d4e":0.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}}','p47634413eee','7b01376e00e7864e41c70c6046903fc4988b45dc');
INSERT INTO "variants" VALUES('vf9b0e34c9','breed','rvexc54gfd',1.79909414653878736494e+09,'Mind clocks.
','["v3f72b7e61"]','Prune 1 line that earned nothing','[]','alive','','',2.85714285714285698425e-01,14,5,NULL,'',NULL,NULL,'a5e8f2df68e30e5abd55589e5088e8d17dd6036a');
CREATE INDEX runs_by_time ON runs (created);
CREATE INDEX runs_by_workflow ON runs (workflow, created);
CREATE INDEX runs_by_status ON runs (status, created);
CREATE INDEX attempts_by_workflow ON attempts (workflow);
CREATE INDEX attempts_by_run ON attempts (run_id, status);
CREATE INDEX attempts_by_fingerprint ON attempts (workflow, fingerprint);
CREATE INDEX proposals_by_status ON proposals (status);
CREATE INDEX proposals_by_workflow ON proposals (workflow, key);
CREATE INDEX proposals_by_run ON proposals (run_id);
CREATE INDEX proposals_behind ON proposals (mirrored);
CREATE INDEX proposals_by_file ON proposals (file);
CREATE INDEX calls_by_run ON calls (run_id);
CREATE INDEX calls_by_workflow ON calls (workflow);
CREATE INDEX evaluations_by_time ON evaluations (workflow, time, id, lowest);
CREATE INDEX evaluations_by_run ON evaluations (run_id);
CREATE INDEX judgings_by_evaluator ON judgings (evaluator);
CREATE INDEX variants_by_workflow ON variants (workflow, status);
CREATE INDEX tickets_by_routing ON tickets (routing, issued);
CREATE INDEX records_by_time ON records (time);
CREATE INDEX merges_unsettled ON merges (settled);
CREATE INDEX merges_by_time ON merges (noticed);
CREATE INDEX merges_by_commit ON merges ("commit");
CREATE INDEX calls_running ON calls (id) WHERE running;
CREATE INDEX measurements_by_commit ON measurements ("commit", terms);
CREATE INDEX measurements_by_run ON measurements (run_id);
CREATE INDEX search_requests_by_status ON search_requests (workflow, status);
CREATE INDEX search_requests_by_attempt ON search_requests (attempt);
CREATE UNIQUE INDEX opinions_by_id ON opinions (id);
CREATE INDEX opinions_by_run ON opinions (run_id);
CREATE INDEX opinions_by_workflow ON opinions (workflow, written, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',99);
COMMIT;
PRAGMA user_version = 13;
